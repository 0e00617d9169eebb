#include <elf.h>

#include "vm/host/processor/processor.h"

namespace peep::vm::processor {

const std::string_view kMultiarchName = "aarch64-linux-gnu";

// Arm's procedure call standard.
const size_t kIntegerRegisters = 8;
const bool kHasResultAddressRegister = true;

// The register points just past the thread's descriptor, whose size is glibc's secret but the same for every thread.
[[gnu::noinline]] void set_thread_pointer(pthread_t thread) {
  static const uintptr_t descriptor_bytes = reinterpret_cast<uintptr_t>(__builtin_thread_pointer()) - pthread_self();
  asm volatile("msr tpidr_el0, %0" : : "r"(thread + descriptor_bytes) : "memory");
}

const void* interrupted_instruction(const ucontext_t& context) {
  return reinterpret_cast<const void*>(context.uc_mcontext.pc);
}

// Linux lets no program read the true count of cycles. This is the generic timer's, which has a fixed rate.
int64_t read_cycle_counter() {
  int64_t ticks = 0;
  asm volatile("isb; mrs %0, cntvct_el0" : "=r"(ticks));
  return ticks;
}

bool is_import_relocation(uint32_t type) { return type == R_AARCH64_JUMP_SLOT || type == R_AARCH64_GLOB_DAT; }

}  // namespace peep::vm::processor
