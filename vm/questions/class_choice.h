// Which class a person means.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "vm/classes/class.h"

namespace peep::vm {

// Returns the classes of one name: several if several loaders have defined it. `typed` is a name as Class.getName or
// source code spells it, or the end of one. `counts` has the instances of each class id, and settles a tie if only one
// name has any. Loads nothing. Throws std::runtime_error, with suggestions.
std::vector<const Class*> choose_classes(const std::string& typed, std::span<const uint32_t> counts);

}  // namespace peep::vm
