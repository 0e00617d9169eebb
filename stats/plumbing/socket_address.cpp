#include "stats/plumbing/socket_address.h"

#include <netdb.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <cerrno>
#include <cstring>
#include <memory>
#include <stdexcept>

#include "stats/plumbing/numbers.h"

namespace peep::stats {
namespace {

SocketAddress copy_address(const void* address, socklen_t length) {
  SocketAddress copy{.length = length};
  std::memcpy(&copy.storage, address, length);
  return copy;
}

std::vector<SocketAddress> resolve_tcp(const std::string& host_and_port) {
  const size_t colon = host_and_port.rfind(':');
  if (colon == std::string::npos || colon == 0) throw std::runtime_error("expected tcp://HOST:PORT");
  std::string host = host_and_port.substr(0, colon);
  const std::string port = host_and_port.substr(colon + 1);
  if (!parse_integer<uint16_t>(port)) throw std::runtime_error("the port must be a number from 0 to 65535");
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);

  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), port.c_str(), &hints, &found)) {
    throw std::runtime_error(gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);
  std::vector<SocketAddress> addresses;
  for (; found != nullptr; found = found->ai_next) addresses.push_back(copy_address(found->ai_addr, found->ai_addrlen));
  return addresses;
}

}  // namespace

bool names_socket(std::string_view text) {
  return text.starts_with("tcp:") || text.starts_with(kUnixPrefix) || text.find("://") != std::string_view::npos;
}

std::vector<SocketAddress> resolve_address(const std::string& text) {
  if (text.starts_with(kTcpPrefix)) return resolve_tcp(text.substr(kTcpPrefix.size()));
  if (text.starts_with(kUnixPrefix)) return {unix_address(text.substr(kUnixPrefix.size()))};
  throw std::runtime_error("expected tcp://HOST:PORT or unix:PATH");
}

SocketAddress unix_address(const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  if (path.empty() || path.size() >= sizeof address.sun_path) {
    throw std::runtime_error("a socket's path must have 1 to " + std::to_string(sizeof address.sun_path - 1) +
                             " bytes");
  }
  path.copy(address.sun_path, path.size());
  return copy_address(&address, sizeof address);
}

Descriptor connect_to(const SocketAddress& address, int timeout_seconds) {
  Descriptor connection(socket(address.family(), SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (!connection) return {};
  const timeval timeout{.tv_sec = timeout_seconds, .tv_usec = 0};
  setsockopt(connection.get(), SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
  setsockopt(connection.get(), SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  if (connect(connection.get(), address.get(), address.length) == 0) return connection;
  if (errno == EINPROGRESS || errno == EAGAIN) errno = ETIMEDOUT;
  return {};
}

bool is_stale_socket(const std::string& path) {
  struct stat file {};
  if (lstat(path.c_str(), &file) != 0 || !S_ISSOCK(file.st_mode)) return false;
  // A live stream socket answers a datagram socket with EPROTOTYPE, and no connection is queued.
  const Descriptor probe(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  const SocketAddress address = unix_address(path);
  return connect(probe.get(), address.get(), address.length) != 0 && errno == ECONNREFUSED;
}

}  // namespace peep::stats
