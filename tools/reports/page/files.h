// The style and the script in this folder, which the build copies into the program.
#pragma once

namespace peep::tools::reports {

extern const char* const kPageStyle;
extern const char* const kPageScript;

}  // namespace peep::tools::reports
