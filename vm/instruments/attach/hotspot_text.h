// Pieces that several of HotSpot's formats share.
#pragma once

#include <string>

namespace peep::vm {
struct Class;
}

namespace peep::vm::attach {

// NAME@VERSION, or empty for a class in an unnamed module. It is escaped for a terminal.
std::string module_label(Class& cls);

// In strftime's format, and by the program's clock, since the program itself may be asking.
std::string programs_date(const char* format);

}  // namespace peep::vm::attach
