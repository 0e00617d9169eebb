#pragma once

#include <sys/socket.h>

#include <string>
#include <string_view>
#include <vector>

#include "stats/plumbing/descriptor.h"

namespace peep::stats {

inline constexpr std::string_view kTcpPrefix = "tcp://";
inline constexpr std::string_view kUnixPrefix = "unix:";

struct SocketAddress {
  sockaddr_storage storage{};
  socklen_t length = 0;

  int family() const { return storage.ss_family; }
  const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&storage); }
};

// Whether `text` is meant as a socket's address, well formed or not, and not as a file's name.
bool names_socket(std::string_view text);

// The addresses that tcp://HOST:PORT or unix:PATH stands for. Throws std::runtime_error with the reason.
std::vector<SocketAddress> resolve_address(const std::string& text);

// Throws std::runtime_error if `path` is empty or too long for a socket.
SocketAddress unix_address(const std::string& path);

// A blocking stream socket whose connect, reads and writes each give up after `timeout_seconds`.
// Empty, with errno set, on failure.
Descriptor connect_to(const SocketAddress& address, int timeout_seconds);

// Whether `path` is a socket file that its process left behind. A live listener does not notice the question.
bool is_stale_socket(const std::string& path);

}  // namespace peep::stats
