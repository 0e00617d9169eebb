// Connects the VM to those who watch it: the stream, the table, the report and the control socket.
#pragma once

namespace peep::vm {

// Throws std::runtime_error if a destination cannot be opened.
void start_observation();

void publish_counters();
// Until the next publish_counters, readers count the time as idle.
void publish_idle_counters();

// Only the first call does anything.
void finish_observation();

}  // namespace peep::vm
