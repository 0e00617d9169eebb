// The part of the report that lies beside the counters: what the run was, its regions and its profiles.
#pragma once

#include <string>
#include <string_view>

namespace peep::vm {

// A command from outside, such as "collect full", has changed the course of the run.
void note_disturbance(std::string_view command);

// The run has depended on something that its seed does not decide, such as "input".
void note_outside_influence(std::string_view source);

// Members of a JSON object, each preceded by a comma. This may collect, so take the last sample first.
std::string finish_run_report();

}  // namespace peep::vm
