// Flags, properties and the command line, as jinfo and jcmd show them.
#pragma once

#include <string>

#include "vm/instruments/attach/answer.h"
#include "vm/jdk/common/live_properties.h"

namespace peep::vm::attach {

// As Properties.store writes them.
std::string properties_view(const PropertyMap& properties);

std::string flag_view(const std::string& name);
// Those that do not have their default, as options on one line.
std::string changed_flags_view();
std::string flag_table_view();
Answer change_flag(const std::string& name, const std::string& value);

std::string command_line_view();

}  // namespace peep::vm::attach
