#include "tools/frames/listener.h"

#include <netdb.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

#include "stats/plumbing/socket_address.h"

namespace peep::tools {
namespace {

std::string bound_port(const stats::Descriptor& socket) {
  stats::SocketAddress bound{.length = sizeof(sockaddr_storage)};
  char port[NI_MAXSERV];
  if (getsockname(socket.get(), reinterpret_cast<sockaddr*>(&bound.storage), &bound.length) != 0 ||
      getnameinfo(bound.get(), bound.length, nullptr, 0, port, sizeof port, NI_NUMERICSERV) != 0) {
    stats::throw_errno("cannot find its port");
  }
  return port;
}

}  // namespace

Listener::Listener(const std::string& address) : address_(address) {
  try {
    if (address.starts_with(stats::kUnixPrefix)) socket_file_ = address.substr(stats::kUnixPrefix.size());
    if (stats::is_stale_socket(socket_file_)) unlink(socket_file_.c_str());
    bind_first_address();
    if (socket_file_.empty()) address_ = address.substr(0, address.rfind(':') + 1) + bound_port(socket_);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot listen on " + address + ": " + error.what());
  }
}

Listener::~Listener() {
  if (!socket_file_.empty()) unlink(socket_file_.c_str());
}

void Listener::bind_first_address() {
  for (const stats::SocketAddress& address : stats::resolve_address(address_)) {
    socket_ = stats::Descriptor(socket(address.family(), SOCK_STREAM | SOCK_CLOEXEC, 0));
    const int on = 1;
    if (socket_ && setsockopt(socket_.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        bind(socket_.get(), address.get(), address.length) == 0 && listen(socket_.get(), 1) == 0) {
      return;
    }
    // On the host's next address, senders would reach the other listener first.
    if (errno == EADDRINUSE) break;
  }
  throw std::system_error(errno, std::generic_category());
}

stats::Descriptor Listener::accept() {
  stats::Descriptor connection(TEMP_FAILURE_RETRY(accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC)));
  if (!connection) stats::throw_errno("cannot accept a connection on " + address_);
  return connection;
}

}  // namespace peep::tools
