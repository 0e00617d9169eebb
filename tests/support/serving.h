#pragma once

#include <poll.h>

#include <chrono>
#include <future>

#include "stats/control/control_socket.h"

namespace peep::testing {

// Plays the VM's part while `client` runs on another thread, and returns the client's result.
template <class Client>
auto serve_during(stats::ControlServer& server, Client client) {
  auto result = std::async(std::launch::async, client);
  while (result.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    pollfd work{.fd = server.descriptor(), .events = POLLIN, .revents = 0};
    if (poll(&work, 1, 1) > 0) server.serve();
  }
  return result.get();
}

}  // namespace peep::testing
