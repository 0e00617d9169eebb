#pragma once

namespace peep::vm {

// Starts the live monitor's server for this process, and returns once it listens. Port 0 is any free one.
// Throws std::runtime_error.
void start_live_server(int port);

}  // namespace peep::vm
