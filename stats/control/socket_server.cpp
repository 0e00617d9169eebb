#include "stats/control/socket_server.h"

#include <sys/epoll.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>

#include "stats/plumbing/socket_address.h"

namespace peep::stats {
namespace {

bool watch(const Descriptor& epoll, int operation, const Descriptor& socket, uint32_t events) {
  epoll_event event{.events = events, .data = {.fd = socket.get()}};
  return epoll_ctl(epoll.get(), operation, socket.get(), &event) == 0;
}

}  // namespace

SocketServer::SocketServer(size_t max_request_bytes)
    : max_request_bytes_(max_request_bytes), epoll_(epoll_create1(EPOLL_CLOEXEC)) {}

void SocketServer::listen_at(const std::string& path) {
  const SocketAddress address = unix_address(path);
  Descriptor listener(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  // The file takes the socket's mode when it is bound. The watch is edge-triggered so that a VM that is out of
  // descriptors, and so cannot accept, does not spin.
  const bool listening =
      fchmod(listener.get(), S_IRUSR | S_IWUSR) == 0 && bind(listener.get(), address.get(), address.length) == 0 &&
      listen(listener.get(), kMaxClients) == 0 && watch(epoll_, EPOLL_CTL_ADD, listener, EPOLLIN | EPOLLET);
  if (!listening) throw_errno("cannot listen at " + path);
  if (listener_) watch(epoll_, EPOLL_CTL_DEL, listener_, 0);
  listener_ = std::move(listener);
}

void SocketServer::serve() {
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

void SocketServer::reply(ClientId id, std::string bytes) {
  const auto client = std::ranges::find(clients_, id, &Client::id);
  if (client == clients_.end()) return;
  client->stage = Client::Stage::reading;
  client->reply = std::move(bytes);
  watch(epoll_, EPOLL_CTL_MOD, client->socket, EPOLLOUT) ? send_reply(client) : drop(client);
}

void SocketServer::accept_clients() {
  while (Descriptor socket{accept4(listener_.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC)}) {
    ucred peer{};
    socklen_t size = sizeof peer;
    if (getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || !admits(peer.uid)) continue;
    if (!make_room() || !watch(epoll_, EPOLL_CTL_ADD, socket, EPOLLIN)) continue;
    Client& client = clients_.emplace_back();
    client.id = ++last_id_;
    client.process = peer.pid;
    client.socket = std::move(socket);
  }
  // For lack of descriptors. They get their turn when a client has been served.
  has_waiting_clients_ = errno != EAGAIN;
}

// A client that waits for its reply is not the one that is slow.
bool SocketServer::make_room() {
  if (clients_.size() < kMaxClients) return true;
  auto slow = std::ranges::find(clients_, Client::Stage::asking, &Client::stage);
  if (slow == clients_.end()) slow = std::ranges::find(clients_, Client::Stage::reading, &Client::stage);
  if (slow == clients_.end()) return false;
  drop(slow);
  return true;
}

void SocketServer::advance(int socket, bool hung_up) {
  const auto client = std::ranges::find(clients_, socket, [](const Client& one) { return one.socket.get(); });
  if (hung_up) return drop(client);
  client->stage == Client::Stage::asking ? receive_request(client) : send_reply(client);
}

void SocketServer::receive_request(Place client) {
  char buffer[4096];
  const size_t room = std::min(sizeof buffer, max_request_bytes_ - client->request.size());
  const ssize_t count = recv(client->socket.get(), buffer, room, 0);
  if (count < 0) return errno == EAGAIN ? void() : drop(client);
  client->request.append(buffer, count);
  const ClientId id = client->id;
  const bool is_all = count == 0 || client->request.size() == max_request_bytes_;
  if (!take({id, client->process, client->socket.get(), client->request, is_all}))
    return is_all ? drop(client) : void();

  client = std::ranges::find(clients_, id, &Client::id);
  if (client == clients_.end() || client->stage != Client::Stage::asking) return;
  client->stage = Client::Stage::waiting;
  // Hanging up is reported all the same.
  if (!watch(epoll_, EPOLL_CTL_MOD, client->socket, 0)) drop(client);
}

void SocketServer::send_reply(Place client) {
  const std::string_view rest = std::string_view(client->reply).substr(client->sent);
  const ssize_t count = send(client->socket.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
  if (count >= 0) client->sent += count;
  if (count < 0 ? errno != EAGAIN : client->sent == client->reply.size()) drop(client);
}

void SocketServer::drop(Place client) {
  // Closing alone would leave it watched while a child that the program has just forked holds a copy.
  watch(epoll_, EPOLL_CTL_DEL, client->socket, 0);
  clients_.erase(client);
}

}  // namespace peep::stats
