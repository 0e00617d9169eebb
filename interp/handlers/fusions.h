#pragma once

#include <cstddef>
#include <span>

#include "vm/runtime/code/code.h"

namespace peep::vm {

// One handler for several instructions that run one after another.
struct Fusion {
  static constexpr size_t kLongest = 4;

  Handler handler = nullptr;
  size_t length = 0;

  explicit operator bool() const { return handler != nullptr; }
};

// For as much of the run as can be covered, from its start. Empty if that is only the first instruction.
Fusion find_fusion(std::span<const Handler> run);

}  // namespace peep::vm
