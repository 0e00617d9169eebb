// All that differs by processor. The build takes the one file of this folder that is named after its own.
#pragma once

#include <pthread.h>
#include <ucontext.h>

#include <cstdint>
#include <span>
#include <string_view>

namespace peep::vm::processor {

// Debian's name for it, as in /usr/lib/NAME.
extern const std::string_view kMultiarchName;

// How many of a C function's integer and pointer arguments travel in registers.
extern const size_t kIntegerRegisters;
// Whether the memory for a large result is passed in a register of its own, and not as the first argument.
extern const bool kHasResultAddressRegister;

// In glibc a pthread_t leads to the thread's pointer, and so to its thread-local memory.
void set_thread_pointer(pthread_t thread);

const void* interrupted_instruction(const ucontext_t& context);

int64_t read_cycle_counter();

// Whether an ELF relocation of this type fills in the address of an imported function.
bool is_import_relocation(uint32_t type);

// Calls a C function with no help from libffi, if all its arguments fit in registers, and returns the whole result
// register. A word holds a float or a double as its bits.
bool fits_in_registers(size_t integers, size_t floats);
uint64_t call_in_registers(void* function, std::span<const uint64_t> words, const bool* is_floating,
                           bool returns_floating);

}  // namespace peep::vm::processor
