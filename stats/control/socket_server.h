// A server on a Unix socket, each of whose clients sends one request and gets one reply. It has no thread and never
// blocks: its owner calls serve() when there is work.
#pragma once

#include <sys/socket.h>

#include <cstdint>
#include <list>
#include <string>
#include <string_view>

#include "stats/plumbing/descriptor.h"

namespace peep::stats {

class SocketServer {
 public:
  using ClientId = uint64_t;

  // One more evicts the oldest, so clients that never speak or never read cannot pile up.
  static constexpr size_t kMaxClients = 32;

  SocketServer(const SocketServer&) = delete;
  SocketServer& operator=(const SocketServer&) = delete;
  virtual ~SocketServer() = default;

  // Readable when serve() has work.
  int descriptor() const { return epoll_.get(); }

  void serve();

  // Sends the bytes, and then hangs up. Does nothing if that client has gone.
  void reply(ClientId id, std::string bytes);

 protected:
  // What a client has sent so far. It is good until the reply.
  struct Incoming {
    ClientId client;
    pid_t process;
    int socket;
    std::string_view bytes;
    bool is_all;  // the client has stopped sending, or has reached the limit
  };

  explicit SocketServer(size_t max_request_bytes);

  // Makes a socket that is private to the user, in place of any earlier one. Throws std::system_error.
  void listen_at(const std::string& path);

  virtual bool admits(uid_t user) const = 0;
  // Returns whether that is a whole request, which must then get its reply, now or later.
  virtual bool take(const Incoming& request) = 0;

 private:
  struct Client {
    enum class Stage : uint8_t { asking, waiting, reading };

    ClientId id = 0;
    pid_t process = 0;
    Descriptor socket;
    Stage stage = Stage::asking;
    std::string request;
    std::string reply;
    size_t sent = 0;
  };
  using Place = std::list<Client>::iterator;

  void accept_clients();
  bool make_room();
  void advance(int socket, bool hung_up);
  void receive_request(Place client);
  void send_reply(Place client);
  void drop(Place client);

  size_t max_request_bytes_;
  Descriptor epoll_;
  Descriptor listener_;
  std::list<Client> clients_;  // Oldest first.
  ClientId last_id_ = 0;
  bool has_waiting_clients_ = false;
};

}  // namespace peep::stats
