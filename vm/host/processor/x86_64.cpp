#include <asm/hwcap2.h>
#include <asm/prctl.h>
#include <elf.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "vm/host/processor/processor.h"

namespace peep::vm::processor {

const std::string_view kMultiarchName = "x86_64-linux-gnu";

// The System V convention.
const size_t kIntegerRegisters = 6;
const bool kHasResultAddressRegister = false;

[[gnu::noinline]] void set_thread_pointer(pthread_t thread) {
  static const bool has_instruction = (getauxval(AT_HWCAP2) & HWCAP2_FSGSBASE) != 0;
  if (has_instruction) {
    asm volatile("wrfsbase %0" : : "r"(thread) : "memory");
  } else {
    syscall(SYS_arch_prctl, ARCH_SET_FS, thread);
  }
}

const void* interrupted_instruction(const ucontext_t& context) {
  return reinterpret_cast<const void*>(context.uc_mcontext.gregs[REG_RIP]);
}

int64_t read_cycle_counter() { return static_cast<int64_t>(__builtin_ia32_rdtsc()); }

bool is_import_relocation(uint32_t type) { return type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT; }

}  // namespace peep::vm::processor
