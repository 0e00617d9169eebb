#pragma once

namespace peep::vm {

// Runtime.halt: writes the final counters and the report, and ends the process. No more Java code runs.
[[noreturn]] void halt(int status);

}  // namespace peep::vm
