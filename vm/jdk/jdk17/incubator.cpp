// The natives in java.base that serve the incubating memory access, vector and foreign linker APIs.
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

// The scope is marked as closing, so no new access can begin. Those under way get to finish.
bool close_scope() {
  std::vector<uint64_t> awaited = threads_in_scoped_access();
  while (!awaited.empty()) {
    give_way();
    const std::vector<uint64_t> busy = threads_in_scoped_access();
    std::erase_if(awaited, [&](uint64_t serial) { return !std::ranges::binary_search(busy, serial); });
  }
  return true;
}

int32_t no_registrations() { return 0; }

// With no vector hardware on offer, the Vector API uses its plain Java implementation.
int32_t max_lane_count() { return -1; }

void refuse_foreign_linker() { raise(errors::kUnsupportedOperation, "Peep does not support the foreign linker"); }

constexpr BuiltinMethod kScopedMemoryAccess[] = {
    builtin<do_nothing>("registerNatives"),
    builtin<close_scope>("closeScope0"),
};
constexpr BuiltinMethod kVectorSupport[] = {
    builtin<no_registrations>("registerNatives"),
    builtin<max_lane_count>("getMaxLaneCount"),
};
constexpr BuiltinMethod kForeignLinker[] = {builtin<refuse_foreign_linker>("registerNatives")};

const BuiltinClass scoped_memory_builtins("jdk/internal/misc/ScopedMemoryAccess", kScopedMemoryAccess);
const BuiltinClass vector_builtins("jdk/internal/vm/vector/VectorSupport", kVectorSupport);
const BuiltinClass entry_point_builtins("jdk/internal/invoke/NativeEntryPoint", kForeignLinker);
const BuiltinClass downcall_builtins("jdk/internal/foreign/abi/ProgrammableInvoker", kForeignLinker);
const BuiltinClass upcall_builtins("jdk/internal/foreign/abi/ProgrammableUpcallHandler", kForeignLinker);

}  // namespace
}  // namespace peep::vm
