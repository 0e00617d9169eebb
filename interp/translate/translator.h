// Turns a verified method's stack bytecode into register instructions. Touches neither the Java heap nor a loader.
#pragma once

#include <memory>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// See interp/engine/tiering.cpp.
enum class Tier : uint8_t { plain, optimized };

std::unique_ptr<Code> translate(Body& body, Tier tier);

struct Resumption;
std::unique_ptr<Code> translate(Body& body, Resumption resumption);

}  // namespace peep::vm
