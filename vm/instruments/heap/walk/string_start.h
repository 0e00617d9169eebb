// Looking at a java.lang.String that is met in the heap.
#pragma once

#include <cstdint>
#include <string>

#include "vm/runtime/objects/object.h"

namespace peep::vm {

// False for any other object, and for a string whose constructor has not finished.
bool has_text(Object* object);

// As string_text, but a longer text is cut and ends in "...". Reads no more than it returns.
std::string string_start(Object* string, int32_t most_chars);

}  // namespace peep::vm
