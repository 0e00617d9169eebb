#pragma once

#include <stdexcept>

namespace peep::tools::explore {

// Why one search cannot go on, though the VM is sound and others may. The text is escaped.
struct Obstacle : std::runtime_error {
  using runtime_error::runtime_error;
};

}  // namespace peep::tools::explore
