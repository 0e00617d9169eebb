#pragma once

#include <string>
#include <vector>

#include "vm/instruments/report/run_report.h"

namespace peep::vm {

// Brings the VM and the class library up, with the caller as the main thread. Prints the reason if it cannot.
bool boot(const std::vector<std::string>& arguments);

// DestroyJavaVM: waits for the program's threads, runs its shutdown hooks, and ends as `finish` does.
void shut_down();

// Writes the final frame, table, report and heap walk. Only the first call does anything. Returns false, having said
// why, if the report is not whole.
bool finish(Completeness completeness = Completeness::whole);

}  // namespace peep::vm
