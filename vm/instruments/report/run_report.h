// The part of the report that lies beside the counters: what the run was, its regions and its profiles.
#pragma once

#include <string>
#include <string_view>

namespace peep::vm {

// A command from outside, such as "collect full", has changed the course of the run.
void note_disturbance(std::string_view command);

// The run has depended on something that its seed does not decide, such as "input".
void note_outside_influence(std::string_view source);

// A run that is cut short may have stopped anywhere, so its heap and its profiles cannot be looked at.
enum class Completeness { whole, cut_short };

struct RunReport {
  std::string members;  // of a JSON object, each preceded by a comma
  bool is_whole;        // if not, the reason has been printed
};

// Adds to the given members. This may collect, so take the last sample first.
RunReport finish_run_report(Completeness completeness, std::string members);

}  // namespace peep::vm
