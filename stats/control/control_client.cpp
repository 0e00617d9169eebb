#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <stdexcept>

#include "stats/control/control_socket.h"
#include "stats/discovery/process.h"
#include "stats/plumbing/socket_address.h"
#include "stats/plumbing/text.h"

namespace peep::stats {
namespace {

// Of silence. Long enough for a walk of the largest heap.
constexpr int kTimeoutSeconds = 120;
constexpr int kLooksPerSecond = 10;

void refuse_if_stopped(pid_t pid) {
  if (process_status(pid).state != 'T') return;
  const std::string id = std::to_string(pid);
  throw std::runtime_error("it is stopped (kill -CONT " + id + " resumes it, and peep stat " + id + " works as it is)");
}

[[noreturn]] void explain_stale_socket(pid_t pid) {
  if (!process_status(pid).cpu_time) throw std::runtime_error("that VM is gone, and left a stale socket");
  throw std::runtime_error("the VM that had this pid is gone, and the pid was reused by a process that is not Peep");
}

Descriptor connect_to_vm(pid_t pid) {
  if (!UserFolder::exists()) explain_missing_file(pid, "control socket");
  const UserFolder folder = UserFolder::open_existing();
  const std::string path = folder.socket_path(pid);
  struct stat file {};
  if (lstat(path.c_str(), &file) != 0) {
    if (errno == ENOENT) explain_missing_file(pid, "control socket");
    throw_errno("cannot look in " + UserFolder::configured_path());
  }
  if (!S_ISSOCK(file.st_mode)) {
    throw std::runtime_error("its file in " + UserFolder::configured_path() + " is not a socket");
  }
  // A stopped VM accepts nobody, so once its queue is full even connecting would block.
  if (!is_stale_socket(path)) refuse_if_stopped(pid);
  Descriptor connection = connect_to(unix_address(path), kTimeoutSeconds);
  if (!connection && errno == ECONNREFUSED) explain_stale_socket(pid);
  if (!connection) throw_errno("cannot connect");
  if (!peer_is_this_user(connection.get())) throw std::runtime_error("permission denied: the socket is another user's");
  return connection;
}

void await_reply(pid_t pid, const Descriptor& connection) {
  int looks_under_debugger = 0;
  for (int look = 0; look < kTimeoutSeconds * kLooksPerSecond; ++look) {
    pollfd reply{.fd = connection.get(), .events = POLLIN, .revents = 0};
    if (poll(&reply, 1, 1000 / kLooksPerSecond) > 0) return;
    refuse_if_stopped(pid);
    // A tracer stops a process for a moment at each system call, so only a long stop counts.
    looks_under_debugger = process_status(pid).state == 't' ? looks_under_debugger + 1 : 0;
    if (looks_under_debugger == 2 * kLooksPerSecond) throw std::runtime_error("it is stopped in a debugger");
  }
  throw std::runtime_error("no answer in " + std::to_string(kTimeoutSeconds) +
                           " seconds: it may be inside a long native call");
}

// Removes the whole lines of progress that `received` starts with.
void take_progress(std::string& received, const ProgressListener& listener) {
  while (received.starts_with(kReplyProgress)) {
    const size_t length = received.find('\n');
    if (length == std::string::npos) return;
    const char* end = received.data() + length;
    int percent = 0;
    const char* space = std::from_chars(received.data() + kReplyProgress.size(), end, percent).ptr;
    if (listener && space != end) listener({space + 1, end}, percent);
    received.erase(0, length + 1);
  }
}

std::string exchange(pid_t pid, std::string_view request, const ProgressListener& listener) {
  if (request.size() >= ControlServer::kMaxRequestBytes) {
    throw std::runtime_error("the request is longer than " + std::to_string(ControlServer::kMaxRequestBytes - 1) +
                             " bytes");
  }
  const Descriptor connection = connect_to_vm(pid);
  const std::string line = std::string(request) + "\n";
  if (send(connection.get(), line.data(), line.size(), MSG_NOSIGNAL) < 0) throw_errno("cannot send the request");
  std::string received;
  for (;;) {
    await_reply(pid, connection);
    char buffer[1 << 16];
    const ssize_t count = TEMP_FAILURE_RETRY(recv(connection.get(), buffer, sizeof buffer, 0));
    if (count == 0 || (count < 0 && errno == ECONNRESET)) return received;
    if (count < 0) throw_errno("cannot read the reply");
    received.append(buffer, count);
    take_progress(received, listener);
  }
}

std::string unwrap_reply(std::string received) {
  const std::string header = received.substr(0, received.find('\n'));
  received.erase(0, header.size() + 1);
  const std::string length = " " + std::to_string(received.size());
  if (header == std::string(kReplyOk) + length) return received;
  if (header == std::string(kReplyError) + length) throw std::runtime_error(escape_for_terminal(received));
  throw std::runtime_error("it hung up before its reply was complete: it may have exited");
}

}  // namespace

std::string ask_vm(pid_t pid, std::string_view request, const ProgressListener& listener) {
  try {
    return unwrap_reply(exchange(pid, request, listener));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot ask process " + std::to_string(pid) + ": " + error.what());
  }
}

}  // namespace peep::stats
