#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <stdexcept>

#include "stats/control_socket.h"
#include "stats/socket_address.h"
#include "stats/text.h"

namespace peep::stats {
namespace {

// Long enough for a walk of the largest heap.
constexpr int kTimeoutSeconds = 120;

[[noreturn]] void explain_missing_socket(pid_t pid) {
  if (!process_exists(pid)) throw std::runtime_error("there is no such process");
  if (kill(pid, 0) != 0) throw std::runtime_error("permission denied: the process belongs to another user");
  throw std::runtime_error("it is not a Peep VM, or it has no control socket in " + UserFolder::configured_path() +
                           " (is its PEEP_DIR the same?)");
}

[[noreturn]] void explain_stale_socket(pid_t pid) {
  if (!process_exists(pid)) throw std::runtime_error("that VM is gone, and left a stale socket");
  throw std::runtime_error("the VM that had this pid is gone, and the pid was reused by a process that is not Peep");
}

Descriptor connect_to_vm(pid_t pid) {
  struct stat file {};
  if (lstat(UserFolder::configured_path().c_str(), &file) != 0 && errno == ENOENT) explain_missing_socket(pid);
  const UserFolder folder = UserFolder::open_existing();
  const std::string path = folder.socket_path(pid);
  if (lstat(path.c_str(), &file) != 0) {
    if (errno == ENOENT) explain_missing_socket(pid);
    throw_errno("cannot look in " + UserFolder::configured_path());
  }
  if (!S_ISSOCK(file.st_mode)) {
    throw std::runtime_error("its file in " + UserFolder::configured_path() + " is not a socket");
  }
  Descriptor connection = connect_to(unix_address(path), kTimeoutSeconds);
  if (!connection && errno == ECONNREFUSED) explain_stale_socket(pid);
  if (!connection) throw_errno("cannot connect");
  if (!peer_is_this_user(connection.get())) throw std::runtime_error("permission denied: the socket is another user's");
  return connection;
}

std::string exchange(const Descriptor& connection, std::string_view request) {
  const std::string line = std::string(request) + "\n";
  if (send(connection.get(), line.data(), line.size(), MSG_NOSIGNAL) < 0) throw_errno("cannot send the request");
  std::string received;
  for (;;) {
    char buffer[1 << 16];
    const ssize_t count = TEMP_FAILURE_RETRY(recv(connection.get(), buffer, sizeof buffer, 0));
    if (count > 0) {
      received.append(buffer, count);
    } else if (count == 0 || errno == ECONNRESET) {
      return received;
    } else if (errno == EAGAIN) {
      throw std::runtime_error("no answer in " + std::to_string(kTimeoutSeconds) +
                               " seconds: it may be stopped, or inside a long native call");
    } else {
      throw_errno("cannot read the reply");
    }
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

std::string ask_vm(pid_t pid, std::string_view request) {
  try {
    return unwrap_reply(exchange(connect_to_vm(pid), request));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot ask process " + std::to_string(pid) + ": " + error.what());
  }
}

}  // namespace peep::stats
