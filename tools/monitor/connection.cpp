#include "tools/monitor/connection.h"

#include <netdb.h>
#include <poll.h>

#include "stats/plumbing/socket_address.h"

namespace peep::monitor {
namespace {

// Room for the cookies that other servers on this host have set.
constexpr size_t kMaxRequestBytes = 64 << 10;
constexpr std::chrono::seconds kPatience{10};

}  // namespace

Connection::Connection(stats::Descriptor socket)
    : socket_(std::move(socket)), deadline_(std::chrono::steady_clock::now() + kPatience) {}

// Closing with input unread would reset the connection, and the client might miss why it was refused.
Connection::~Connection() {
  shutdown(socket(), SHUT_WR);
  deadline_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  while (receive()) continue;
}

bool Connection::receive() {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - std::chrono::steady_clock::now()).count();
  pollfd readable{.fd = socket(), .events = POLLIN, .revents = 0};
  if (received_.size() >= kMaxRequestBytes || left <= 0 || TEMP_FAILURE_RETRY(poll(&readable, 1, left)) != 1) {
    return false;
  }
  char buffer[4096];
  const ssize_t count = recv(socket(), buffer, sizeof buffer, MSG_DONTWAIT);
  if (count > 0) received_.append(buffer, count);
  return count > 0;
}

ssize_t Connection::read(char* bytes, size_t size) {
  if (consumed_ == received_.size() && !receive()) return -1;
  const size_t count = received_.copy(bytes, size, consumed_);
  consumed_ += count;
  return count;
}

// The library has given the socket a timeout for sending.
ssize_t Connection::write(const char* bytes, size_t size) {
  return stats::write_all(socket(), {bytes, size}) ? static_cast<ssize_t>(size) : -1;
}

void Connection::get_local_ip_and_port(std::string& ip, int& /*port*/) const {
  stats::SocketAddress address{.length = sizeof address.storage};
  char text[NI_MAXHOST] = {};
  if (getsockname(socket(), reinterpret_cast<sockaddr*>(&address.storage), &address.length) == 0) {
    getnameinfo(address.get(), address.length, text, sizeof text, nullptr, 0, NI_NUMERICHOST);
  }
  ip = text;
}

}  // namespace peep::monitor
