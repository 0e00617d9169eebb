#pragma once

#include <httplib.h>

#include <chrono>
#include <string>

#include "stats/plumbing/descriptor.h"

namespace peep::monitor {

// A client's socket, from which only so many bytes can be read, for only so long. The library's own stream takes
// headers without end.
class Connection : public httplib::Stream {
 public:
  explicit Connection(stats::Descriptor socket);
  ~Connection() override;

  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  ssize_t read(char* bytes, size_t size) override;
  ssize_t write(const char* bytes, size_t size) override;
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& ip, int& port) const override;
  socket_t socket() const override { return socket_.get(); }

 private:
  // Returns whether more came.
  bool receive();

  stats::Descriptor socket_;
  std::chrono::steady_clock::time_point deadline_;
  std::string received_;
  size_t consumed_ = 0;
};

}  // namespace peep::monitor
