#include <array>
#include <bit>

#include "vm/host/processor/processor.h"

namespace peep::vm::processor {
namespace {

constexpr size_t kMostIntegerRegisters = 8, kFloatRegisters = 8;

}  // namespace

bool fits_in_registers(size_t integers, size_t floats) {
  return integers <= kIntegerRegisters && floats <= kFloatRegisters;
}

// On each processor, integers and floats fill their registers independently, whether or not the function is variadic,
// and a function ignores the arguments that it has no use for. So one list serves all.
uint64_t call_in_registers(void* function, std::span<const uint64_t> words, const bool* is_floating,
                           bool returns_floating) {
  std::array<uint64_t, kMostIntegerRegisters> i{};
  std::array<double, kFloatRegisters> f{};
  for (size_t at = 0, integers = 0, floats = 0; at < words.size(); ++at) {
    if (is_floating[at]) {
      f[floats++] = std::bit_cast<double>(words[at]);
    } else {
      i[integers++] = words[at];
    }
  }
  const auto call = [&](auto* typed) {
    return std::bit_cast<uint64_t>(
        typed(i[0], i[1], i[2], i[3], i[4], i[5], i[6], i[7], f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7]));
  };
  return returns_floating ? call(reinterpret_cast<double (*)(...)>(function))
                          : call(reinterpret_cast<uint64_t (*)(...)>(function));
}

}  // namespace peep::vm::processor
