// The protocol's operations. jstack, jmap and jinfo have their own, and jcmd has one for all its commands.
#pragma once

#include <array>
#include <string_view>

#include "vm/instruments/attach/answer.h"

namespace peep::vm::attach {

struct Operation {
  std::string_view name;
  std::array<std::string_view, 3> arguments;
};

Answer perform(const Operation& operation);

}  // namespace peep::vm::attach
