// Classes as a user names them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "vm/classes/class.h"

namespace peep::vm {

// Every loaded class, in any loader, with one of these names: "java.lang.String", "[I" or "int[]".
// Throws std::runtime_error for a name that none has.
std::vector<Class*> classes_named(std::span<const std::string> names);

}  // namespace peep::vm
