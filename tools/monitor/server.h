// The HTTP server, and what it refuses before any route sees a request.
#pragma once

#include <httplib.h>

#include <stdexcept>
#include <string>

namespace peep::monitor {

inline constexpr const char* kPlainText = "text/plain; charset=utf-8";

// A route throws one to answer with this status, and the reason as text.
struct Refusal : std::runtime_error {
  enum Status {
    kBadRequest = 400,
    kForbidden = 403,
    kNotFound = 404,
    kGone = 410,
    kTooLarge = 413,
    kVmRefused = 422,
    kBusy = 503
  };

  Refusal(Status status, const std::string& reason) : std::runtime_error(reason), status(status) {}

  Status status;
};

// Every path but /metrics starts with a random token, so the page's relative addresses carry it. A cookie would be
// sent to every other port of the host as well.
class Server : public httplib::Server {
 public:
  // Binds, and starts no thread. Port 0 is any free one. Throws std::runtime_error.
  Server(std::string host, int port);

  // "/TOKEN/"
  const std::string& root() const { return root_; }
  std::string url() const;

 private:
  // Throws Refusal.
  void admit(const httplib::Request& request) const;
  bool is_own_host(const httplib::Request& request) const;

  bool process_and_close_socket(socket_t socket) override;

  std::string host_;
  int port_;
  std::string root_;
};

}  // namespace peep::monitor
