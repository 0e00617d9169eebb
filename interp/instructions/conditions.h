// What a branch tests.
#pragma once

#include <cstdint>

namespace peep::vm {

// The first six are in the JVM's order. The rest differ from their opposites in that they hold for NaN.
enum class Condition : uint8_t {
  equal,
  not_equal,
  less,
  greater_or_equal,
  greater,
  less_or_equal,
  not_greater_or_equal,
  not_less,
  not_less_or_equal,
  not_greater,
};

// `zero` is for ints and references only.
enum class Comparand : uint8_t { in_register, constant, zero };

}  // namespace peep::vm
