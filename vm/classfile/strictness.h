#pragma once

#include <cstdint>

namespace peep::vm {

// How much of the format check a class gets.
enum class Strictness : uint8_t {
  // For a class that is not verified: what the VM needs to read it safely, and the few rules that HotSpot never waives.
  // Names, flags, duplicates and the contents of debugging tables may be anything.
  lenient,
  strict,
};

}  // namespace peep::vm
