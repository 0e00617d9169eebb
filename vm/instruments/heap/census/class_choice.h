// Which class a person means.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// Returns the classes of one name: several if several loaders have defined it. `typed` is a name as Class.getName or
// source code spells it, or the end of one. A tie is settled if only one of the names has instances. Loads nothing.
// Throws std::runtime_error, with suggestions.
std::vector<Class*> choose_classes(const std::string& typed);

// The same for each name. No class comes twice.
std::vector<Class*> choose_classes(std::span<const std::string> typed_names);

}  // namespace peep::vm
