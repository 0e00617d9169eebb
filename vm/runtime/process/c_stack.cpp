#include "vm/runtime/process/c_stack.h"

#include <sanitizer/asan_interface.h>
#include <sys/mman.h>

#include "gc/mapping.h"

namespace peep::vm {
namespace {

constexpr int kInstallGuard = 102;  // MADV_GUARD_INSTALL, from Linux 6.13

// On older kernels a guard costs two mappings, of the 65,530 that a process has by default. Stacks without one merge
// into a single mapping, and the VM's own recursion is still stopped by check_native_stack.
constexpr size_t kMostSplitStacks = 16'384;
size_t split_stacks = 0;

}  // namespace

std::optional<CStack> CStack::map(size_t bytes) {
  bytes = gc::round_up(bytes, kGuardBytes);
  void* start =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (start == MAP_FAILED) return std::nullopt;
  return CStack({static_cast<std::byte*>(start), bytes});
}

CStack::CStack(std::span<std::byte> memory) : memory_(memory) {
  madvise(memory.data(), memory.size(), MADV_NOHUGEPAGE);
  if (madvise(memory.data(), kGuardBytes, kInstallGuard) == 0 || split_stacks == kMostSplitStacks) return;
  is_split_ = mprotect(memory.data(), kGuardBytes, PROT_NONE) == 0;
  if (is_split_) ++split_stacks;
}

CStack::~CStack() {
  if (memory_.empty()) return;
  if (is_split_) --split_stacks;
  ASAN_UNPOISON_MEMORY_REGION(memory_.data(), memory_.size());
  // A hole in merged stacks takes a mapping too.
  if (munmap(memory_.data(), memory_.size()) != 0) madvise(memory_.data(), memory_.size(), MADV_DONTNEED);
}

}  // namespace peep::vm
