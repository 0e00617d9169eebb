#pragma once

#include <cstdint>

#include "vm/runtime/heap/object.h"

namespace peep::vm {

// A java.nio.ByteBuffer over memory that the caller owns.
Object* new_direct_buffer(void* address, int64_t capacity);

}  // namespace peep::vm
