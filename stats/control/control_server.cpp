#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <stdexcept>

#include "stats/control/control_socket.h"

namespace peep::stats {
namespace {

// Less work than this is over before anyone could read about it.
constexpr uint64_t kLeastProgressStep = 1 << 16;

int socket_being_answered = -1;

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
    : SocketServer(kMaxRequestBytes), handler_(std::move(handler)), folder_(std::move(folder)) {
  folder_.remove_stale_sockets();
  listen_at(folder_.socket_path(getpid()));
}

ControlServer::~ControlServer() { unlink(folder_.socket_path(getpid()).c_str()); }

bool ControlServer::admits(uid_t user) const { return user == geteuid(); }

bool ControlServer::take(const Incoming& request) {
  const size_t end = request.bytes.find('\n');
  if (end == std::string_view::npos) return false;
  reply(request.client, answer(request.socket, request.bytes.substr(0, end)));
  return true;
}

std::string ControlServer::answer(int socket, std::string_view request) const {
  std::string reply;
  socket_being_answered = socket;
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
