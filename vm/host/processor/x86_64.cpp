#include <asm/hwcap2.h>
#include <asm/prctl.h>
#include <elf.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <bit>

#include "vm/host/processor/processor.h"

namespace peep::vm::processor {
namespace {

// The System V convention.
constexpr size_t kIntegerRegisters = 6, kFloatRegisters = 8;

}  // namespace

const std::string_view kMultiarchName = "x86_64-linux-gnu";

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

bool fits_in_registers(size_t integers, size_t floats) {
  return integers <= kIntegerRegisters && floats <= kFloatRegisters;
}

// Integers and floats fill their registers independently, and a function ignores those it has no use for, so one
// signature serves all.
uint64_t call_in_registers(void* function, std::span<const uint64_t> words, const bool* is_floating,
                           bool returns_floating) {
  std::array<uint64_t, kIntegerRegisters> i{};
  std::array<double, kFloatRegisters> f{};
  for (size_t at = 0, integers = 0, floats = 0; at < words.size(); ++at) {
    if (is_floating[at]) {
      f[floats++] = std::bit_cast<double>(words[at]);
    } else {
      i[integers++] = words[at];
    }
  }
  struct ResultRegisters {
    uint64_t integer;
    double floating;
  };
  const ResultRegisters result = reinterpret_cast<ResultRegisters (*)(...)>(function)(
      i[0], i[1], i[2], i[3], i[4], i[5], f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7]);
  return returns_floating ? std::bit_cast<uint64_t>(result.floating) : result.integer;
}

}  // namespace peep::vm::processor
