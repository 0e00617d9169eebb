// All that is written as the VM ends: the last frame, the tables, the heap walk and the report. A
// request can ask for the report so far.
#pragma once

#include "vm/runtime/process/ending.h"

namespace peep::vm {

// From now on, notes what the report must say of the run, and writes it at the end.
void prepare_report();

// Ahead of that end. Only the first call does anything. Returns false, having said why, if the report is not whole.
bool write_last_output(Completeness completeness = Completeness::whole);

}  // namespace peep::vm
