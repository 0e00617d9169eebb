// What is in an object.
#pragma once

#include <string>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// Its fields or elements on one line, as a JSON object or as text that is safe for a terminal.
std::string describe_contents(Object* object, bool as_json);

}  // namespace peep::vm
