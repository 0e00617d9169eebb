#include "vm/jdk/common/natives/scoped_memory.h"

#include <algorithm>
#include <vector>

#include "vm/jdk/common/annotations.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

const KnownAnnotation scoped_annotation{"Ljdk/internal/misc/ScopedMemoryAccess$Scoped;"};

// Whether the thread may have been switched out between checking a scope and touching its memory.
bool is_in_scoped_access(const Thread& thread) {
  for (const Position position : CallStack(thread.stack)) {
    if (scoped_annotation.is_on(*position.method)) return true;
  }
  return false;
}

// The serials of such threads, ascending.
std::vector<uint64_t> threads_in_scoped_access() {
  std::vector<uint64_t> serials;
  for (const Thread* thread : live_threads()) {
    if (thread != current_thread && is_in_scoped_access(*thread)) serials.push_back(thread->serial);
  }
  std::ranges::sort(serials);
  return serials;
}

constexpr BuiltinMethod kScopedMethods[] = {builtin<do_nothing>("registerNatives")};
const BuiltinClass scoped_memory_builtins(kScopedMemoryAccess, kScopedMethods);

}  // namespace

void await_scoped_accesses() {
  std::vector<uint64_t> awaited = threads_in_scoped_access();
  while (!awaited.empty()) {
    give_way();
    const std::vector<uint64_t> busy = threads_in_scoped_access();
    std::erase_if(awaited, [&](uint64_t serial) { return !std::ranges::binary_search(busy, serial); });
  }
}

bool close_scope() {
  await_scoped_accesses();
  return true;
}

}  // namespace peep::vm
