#include <sys/epoll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <stdexcept>

#include "stats/control/control_socket.h"
#include "stats/plumbing/socket_address.h"

namespace peep::stats {
namespace {

// Less work than this is over before anyone could read about it.
constexpr uint64_t kLeastProgressStep = 1 << 16;

int socket_being_answered = -1;

bool watch(const Descriptor& epoll, int operation, const Descriptor& socket, uint32_t events) {
  epoll_event event{.events = events, .data = {.fd = socket.get()}};
  return epoll_ctl(epoll.get(), operation, socket.get(), &event) == 0;
}

std::string with_header(std::string_view status, std::string body) {
  body.insert(0, std::string(status) + " " + std::to_string(body.size()) + "\n");
  return body;
}

}  // namespace

std::unique_ptr<ControlServer> ControlServer::open(Handler handler) {
  try {
    return std::unique_ptr<ControlServer>(new ControlServer(std::move(handler), UserFolder::open_or_create()));
  } catch (const std::runtime_error&) {
    // The program matters more than watching it, and a client explains what is wrong with the folder.
    return nullptr;
  }
}

ControlServer::ControlServer(Handler handler, UserFolder folder)
    : handler_(std::move(handler)),
      folder_(std::move(folder)),
      epoll_(epoll_create1(EPOLL_CLOEXEC)),
      listener_(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
  folder_.remove_stale_sockets();
  const SocketAddress address = unix_address(folder_.socket_path(getpid()));
  // The file takes the socket's mode when it is bound. The watch is edge-triggered so that a VM that is out of
  // descriptors, and so cannot accept, does not spin.
  const bool listening =
      fchmod(listener_.get(), S_IRUSR | S_IWUSR) == 0 && bind(listener_.get(), address.get(), address.length) == 0 &&
      listen(listener_.get(), kMaxClients) == 0 && watch(epoll_, EPOLL_CTL_ADD, listener_, EPOLLIN | EPOLLET);
  if (!listening) throw_errno("cannot open the control socket");
}

ControlServer::~ControlServer() { unlink(folder_.socket_path(getpid()).c_str()); }

void ControlServer::serve() {
  epoll_event events[kMaxClients + 1];
  const int count = epoll_wait(epoll_.get(), events, std::size(events), 0);
  for (int i = 0; i < count; ++i) {
    if (events[i].data.fd == listener_.get()) {
      has_waiting_clients_ = true;
    } else {
      advance(events[i].data.fd, (events[i].events & (EPOLLHUP | EPOLLERR)) != 0);
    }
  }
  // Last, because accepting evicts clients and reuses their descriptors.
  if (has_waiting_clients_) accept_clients();
}

void ControlServer::accept_clients() {
  while (Descriptor socket{accept4(listener_.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC)}) {
    if (!peer_is_this_user(socket.get()) || !watch(epoll_, EPOLL_CTL_ADD, socket, EPOLLIN)) continue;
    if (clients_.size() == kMaxClients) drop(clients_.begin());
    clients_.emplace_back().socket = std::move(socket);
  }
  // For lack of descriptors. They get their turn when a client has been served.
  has_waiting_clients_ = errno != EAGAIN;
}

void ControlServer::advance(int socket, bool hung_up) {
  const auto client =
      std::find_if(clients_.begin(), clients_.end(), [&](const Client& each) { return each.socket.get() == socket; });
  const bool needed = !hung_up && (client->reply.empty() ? receive_request(*client) : send_reply(*client));
  if (!needed) drop(client);
}

void ControlServer::drop(std::list<Client>::iterator client) {
  // Closing alone would leave it watched while a child that the program has just forked holds a copy.
  watch(epoll_, EPOLL_CTL_DEL, client->socket, 0);
  clients_.erase(client);
}

bool ControlServer::receive_request(Client& client) {
  char buffer[kMaxRequestBytes];
  const ssize_t count = recv(client.socket.get(), buffer, kMaxRequestBytes - client.request.size(), 0);
  if (count <= 0) return count < 0 && errno == EAGAIN;
  client.request.append(buffer, count);
  const size_t end = client.request.find('\n');
  if (end == std::string::npos) return client.request.size() < kMaxRequestBytes;
  client.reply = answer(client, std::string_view(client.request).substr(0, end));
  return send_reply(client) && watch(epoll_, EPOLL_CTL_MOD, client.socket, EPOLLOUT);
}

bool ControlServer::send_reply(Client& client) {
  const std::string_view rest = std::string_view(client.reply).substr(client.sent);
  const ssize_t count = send(client.socket.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
  if (count < 0) return errno == EAGAIN;
  client.sent += count;
  return client.sent < client.reply.size();
}

std::string ControlServer::answer(const Client& client, std::string_view request) const {
  std::string reply;
  socket_being_answered = client.socket.get();
  try {
    handler_(request, reply);
    reply = with_header(kReplyOk, std::move(reply));
  } catch (const std::bad_alloc&) {
    // A question that is too large must not end the program.
    reply = with_header(kReplyError, "there is not enough memory outside the Java heap to answer");
  } catch (const std::exception& error) {
    reply = with_header(kReplyError, error.what());
  }
  socket_being_answered = -1;
  return reply;
}

Progress::Progress(const char* stage, uint64_t total)
    : stage_(stage), total_(total), step_(std::max(total / 100, kLeastProgressStep)), next_report_(step_) {}

void Progress::report() {
  next_report_ = done_ + step_;
  if (socket_being_answered < 0) return;
  const uint64_t percent = done_ * 100 / std::max(done_, total_);
  const std::string line = std::string(kReplyProgress) + std::to_string(percent) + " " + stage_ + "\n";
  // So short a line is sent whole or not at all. A client that is not reading just misses it.
  if (send(socket_being_answered, line.data(), line.size(), MSG_NOSIGNAL) < 0 && errno == EPIPE) {
    throw std::runtime_error("the request was abandoned");
  }
}

}  // namespace peep::stats
