#pragma once

#include <string>

#include "vm/instruments/heap/mm/answer.h"

namespace peep::vm {

// Drops the translated code that no frame is using. `target` is a class's name, --coldest or --all.
// Throws std::runtime_error, with nothing dropped, if no such class is loaded.
void swap_out(const std::string& target, Answer& answer);

}  // namespace peep::vm
