#pragma once

#include <string>

#include "stats/plumbing/descriptor.h"

namespace peep::tools {

// A listening socket at tcp://HOST:PORT or unix:PATH. Failures are thrown as std::runtime_error.
class Listener {
 public:
  // Replaces a socket file that a dead process left, and nothing else.
  explicit Listener(const std::string& address);
  // Removes the socket file.
  ~Listener();

  // As given, except that port 0 becomes the port that the kernel chose.
  const std::string& address() const { return address_; }

  stats::Descriptor accept();

 private:
  void bind_first_address();

  std::string address_;
  std::string socket_file_;
  stats::Descriptor socket_;
};

}  // namespace peep::tools
