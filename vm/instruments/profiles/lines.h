// The source lines that profiles charge. These follow a class's source map, as stack traces do not: code that Kotlin
// inlined is on the line that called it. A method can therefore have lines in other files than its class's.
#pragma once

#include <cstdint>
#include <string_view>

namespace peep::vm {

class Body;
struct Class;

// A line's number, -1 for none, or a lower value that stands for a line of another file.
using LineId = int32_t;

LineId charged_line(const Body& body, unsigned bci);

struct ChargedLine {
  int32_t number;
  std::string_view other_file;  // empty if it is the class's own
};
ChargedLine describe_line(LineId line);

void forget_lines_of(const Class& cls);

}  // namespace peep::vm
