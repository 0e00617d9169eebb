// jcmd's commands.
#pragma once

#include <string_view>

#include "vm/instruments/attach/answer.h"

namespace peep::vm::attach {

// The line is a command's name and its arguments.
Answer run_jcmd(std::string_view line);

}  // namespace peep::vm::attach
