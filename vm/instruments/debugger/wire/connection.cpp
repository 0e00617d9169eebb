#include "vm/instruments/debugger/wire/connection.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>

#include "stats/plumbing/socket_address.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm::debugger {
namespace {

using stats::Descriptor;

constexpr std::string_view kHandshake = "JDWP-Handshake";
constexpr size_t kHeaderBytes = 11;
constexpr uint8_t kIsReply = 0x80, kComposite = 100;

Descriptor listen_at(const stats::SocketAddress& address) {
  Descriptor listener(socket(address.family(), SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  const int yes = 1;
  setsockopt(listener.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  if (bind(listener.get(), address.get(), address.length) != 0 || listen(listener.get(), 1) != 0) return {};
  return listener;
}

Descriptor open_socket(const Transport& transport) {
  const std::string place = fmt::format("{}:{}", transport.host, transport.port);
  const std::string failure =
      (transport.is_server ? "cannot listen for a debugger at " : "cannot connect to the debugger at ") + place;
  std::vector<stats::SocketAddress> addresses;
  try {
    addresses = stats::resolve_address(std::string(stats::kTcpPrefix) + place);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(failure + ": " + error.what());
  }
  const auto seconds = static_cast<int>((int64_t{transport.timeout_millis} + 999) / 1000);
  for (const stats::SocketAddress& address : addresses) {
    if (Descriptor opened = transport.is_server ? listen_at(address) : connect_to(address, seconds)) return opened;
  }
  stats::throw_errno(failure);
}

}  // namespace

Descriptor out_of_the_way(Descriptor descriptor) {
  constexpr int kLowest = 900;  // beneath the usual limit of 1,024
  Descriptor moved(fcntl(descriptor.get(), F_DUPFD_CLOEXEC, kLowest));
  return std::move(moved ? moved : descriptor);
}

Connection::Connection(Transport given)
    : transport(std::move(given)), epoll_(out_of_the_way(Descriptor(epoll_create1(EPOLL_CLOEXEC)))) {
  if (!transport.is_server) {
    adopt(open_socket(transport));
    return;
  }
  listener_ = out_of_the_way(open_socket(transport));
  watch(listener_);
  announce();
}

void Connection::watch(const Descriptor& socket) const {
  epoll_event event{EPOLLIN, {}};
  epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, socket.get(), &event);
}

void Connection::adopt(Descriptor socket) {
  hang_up();
  peer_ = out_of_the_way(std::move(socket));
  const int yes = 1;
  const timeval patience{.tv_sec = kSecondsToRead, .tv_usec = 0};
  setsockopt(peer_.get(), IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  setsockopt(peer_.get(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  watch(peer_);
}

// IDEs and build tools wait for these very words.
void Connection::announce() const {
  if (transport.is_quiet) return;
  sockaddr_in6 bound{};  // either family has its port in the same place
  socklen_t length = sizeof bound;
  getsockname(listener_.get(), reinterpret_cast<sockaddr*>(&bound), &length);
  stats::write_all(STDOUT_FILENO,
                   fmt::format("Listening for transport dt_socket at address: {}\n", ntohs(bound.sin6_port)));
}

void Connection::await_debugger() {
  const int64_t deadline = measured_nanos() + transport.timeout_millis * kNanosPerMilli;
  for (receive(); !is_attached(); receive()) {
    if (!listener_ && !peer_) throw std::runtime_error("what listens at the debugger's address does not speak JDWP");
    const int64_t millis_left = (deadline - measured_nanos()) / kNanosPerMilli;
    if (transport.timeout_millis != 0 && millis_left <= 0) {
      throw std::runtime_error(fmt::format("no debugger has attached within {} ms", transport.timeout_millis));
    }
    pollfd work{descriptor(), POLLIN, 0};
    poll(&work, 1, transport.timeout_millis != 0 ? static_cast<int>(millis_left) : -1);
  }
}

void Connection::receive() {
  // A caller that has not shaken hands gives way to the next, so it cannot keep a debugger out.
  if (Descriptor caller{accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)}; caller && !is_attached()) {
    adopt(std::move(caller));
  }
  if (!peer_ || is_broken_) return;
  received_.erase(0, std::exchange(taken_, 0));
  char buffer[1 << 16];
  const ssize_t count = recv(peer_.get(), buffer, sizeof buffer, MSG_DONTWAIT);
  if (count > 0) received_.append(buffer, count);
  is_broken_ = count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
  if (!is_attached()) shake_hands();
}

void Connection::shake_hands() {
  if (is_broken_ || !kHandshake.starts_with(received_.substr(0, kHandshake.size()))) return hang_up();
  if (received_.size() < kHandshake.size()) return;
  taken_ = kHandshake.size();
  has_shaken_hands_ = true;
  send(kHandshake);
}

std::optional<Packet> Connection::take_command() {
  while (is_attached() && !is_broken_ && received_.size() - taken_ >= kHeaderBytes) {
    Reader reader(std::string_view(received_).substr(taken_));
    const size_t length = reader.number(4);
    is_broken_ = length < kHeaderBytes || length > kMostPacketBytes;
    if (is_broken_ || length > received_.size() - taken_) break;
    taken_ += length;
    const auto id = static_cast<uint32_t>(reader.number(4));
    if ((reader.u1() & kIsReply) != 0) continue;
    return Packet{id, CommandSet{reader.u1()}, reader.u1(), std::string(reader.take(length - kHeaderBytes))};
  }
  return std::nullopt;
}

void Connection::reply(uint32_t packet_id, const Reply& reply) {
  Writer packet;
  packet.count(kHeaderBytes + reply.body.size()).i4(packet_id).u1(kIsReply);
  unsent_ += packet.number(static_cast<uint16_t>(reply.error), 2).raw(reply.body).take();
  flush();
}

void Connection::add_events(std::string_view composite) {
  Writer packet;
  packet.count(kHeaderBytes + composite.size()).i4(++events_sent_).u1(0);
  unsent_ += packet.u1(CommandSet::event).u1(kComposite).raw(composite).take();
}

void Connection::send(std::string_view bytes) {
  while (!bytes.empty() && !is_broken_) {
    const ssize_t count = TEMP_FAILURE_RETRY(::send(peer_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
    is_broken_ = count < 0;
    // So that the descriptor is readable, and its watcher finds out.
    if (is_broken_) return void(shutdown(peer_.get(), SHUT_RDWR));
    bytes.remove_prefix(count);
  }
}

void Connection::hang_up() {
  epoll_ctl(epoll_.get(), EPOLL_CTL_DEL, peer_.get(), nullptr);
  peer_ = {};
  received_ = unsent_ = {};
  taken_ = 0;
  is_broken_ = false;
  if (std::exchange(has_shaken_hands_, false) && listener_) announce();
}

}  // namespace peep::vm::debugger
