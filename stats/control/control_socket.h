// The control socket, PID.sock in the user's folder, carries the requests that need a VM's heap or stacks.
// A client sends one line. The VM answers "ok LENGTH\n" or "error LENGTH\n", then LENGTH bytes, and hangs up.
// Lines of "progress PERCENT STAGE\n" may come first, but never for `heap`, whose oldest clients do not expect them.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "stats/control/socket_server.h"
#include "stats/discovery/user_folder.h"

namespace peep::stats {

inline constexpr std::string_view kReplyOk = "ok";
inline constexpr std::string_view kReplyError = "error";
inline constexpr std::string_view kReplyProgress = "progress ";

// The VM's end. The VM calls serve() between time slices.
class ControlServer final : public SocketServer {
 public:
  // Appends the answer to `reply`, or throws std::runtime_error to refuse the request.
  using Handler = std::function<void(std::string_view request, std::string& reply)>;

  static constexpr size_t kMaxRequestBytes = 4096;

  // Returns null where the user's folder cannot be used.
  static std::unique_ptr<ControlServer> open(Handler handler);

  // Removes the socket.
  ~ControlServer() override;

 private:
  ControlServer(Handler handler, UserFolder folder);

  bool admits(uid_t user) const override;
  bool take(const Incoming& request) override;
  std::string answer(int socket, std::string_view request) const;

  Handler handler_;
  UserFolder folder_;
};

// One stage of a long answer. It tells the client that is being answered, if there is one, how far the work has got.
class Progress {
 public:
  // `stage` is a literal, and a unit of `total` is about one object's worth of work.
  Progress(const char* stage, uint64_t total);

  // Throws std::runtime_error if the client has hung up, so that the program is not kept waiting for nobody.
  void advance(uint64_t units = 1) {
    if ((done_ += units) >= next_report_) report();
  }

 private:
  void report();

  const char* stage_;
  uint64_t total_;
  uint64_t step_;
  uint64_t done_ = 0;
  uint64_t next_report_;
};

using ProgressListener = std::function<void(std::string_view stage, int percent)>;

// The client's end: sends `request` to the VM with this pid and returns its reply.
// Throws std::runtime_error that says why the VM cannot be reached, or why it refused.
std::string ask_vm(pid_t pid, std::string_view request, const ProgressListener& listener = {});

}  // namespace peep::stats
