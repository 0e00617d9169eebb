// Gets the reason for a refusal into the output of the build that started the VM.
#pragma once

#include <string>
#include <vector>

namespace peep::vm {

// Takes the launcher's arguments unparsed, since those are what is most often refused.
void tell_build_tool_of_failures(const std::vector<std::string>& arguments);

}  // namespace peep::vm
