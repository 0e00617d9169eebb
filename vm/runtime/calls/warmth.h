// What the interpreter's tiering has counted anyway. The interpreter defines this.
#pragma once

#include <cstdint>

namespace peep::vm {

struct Method;

namespace engine {

// The calls of the method since its first translation. Counting stops when it is optimised.
uint32_t calls_while_warming(const Method& method);

}  // namespace engine
}  // namespace peep::vm
