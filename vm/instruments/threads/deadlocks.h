#pragma once

namespace peep::vm {

// From now on, tells of each deadlock on standard error, once.
void report_deadlocks();

}  // namespace peep::vm
