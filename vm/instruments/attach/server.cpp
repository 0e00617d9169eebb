// A request is five strings that each end with a zero: the protocol's version, an operation and three arguments. The
// reply is a line with a status, and then text. JDK 25's tools first ask for a version 2, and do without if refused.
#include "vm/instruments/attach/server.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "stats/control/socket_server.h"
#include "stats/plumbing/socket_address.h"
#include "stats/plumbing/text.h"
#include "vm/host/waiting/poller.h"
#include "vm/instruments/attach/attach.h"
#include "vm/instruments/attach/listener.h"
#include "vm/instruments/attach/operations.h"
#include "vm/instruments/attach/self_attach.h"
#include "vm/instruments/counters/publishing.h"
#include "vm/instruments/requests/disturbances.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/process/spare_descriptors.h"

namespace peep::vm::attach {
namespace {

constexpr size_t kMaxRequestBytes = 64 << 10;
constexpr size_t kStringsInRequest = 5;
constexpr std::string_view kProtocolVersion = "1";
constexpr int kSucceeded = 0, kFailed = -1, kWrongVersion = 101;

std::string success_reply(std::string text) { return std::move(text.insert(0, fmt::format("{}\n", kSucceeded))); }

std::string failure_reply(std::string_view reason, int status = kFailed) {
  return fmt::format("{}\n{}\n", status, stats::escape_for_terminal(reason));
}

// Those that have come whole.
std::vector<std::string_view> strings_in(std::string_view bytes) {
  std::vector<std::string_view> strings;
  for (size_t end = 0; strings.size() < kStringsInRequest && (end = bytes.find('\0')) != std::string_view::npos;
       bytes.remove_prefix(end + 1)) {
    strings.push_back(bytes.substr(0, end));
  }
  return strings;
}

class Server final : public stats::SocketServer {
 public:
  Server() : SocketServer(kMaxRequestBytes) {}
  ~Server() override {
    if (owns_file()) unlink(path_.c_str());
  }

  bool owns_file() const {
    struct stat file {};
    return inode_ && lstat(path_.c_str(), &file) == 0 && S_ISSOCK(file.st_mode) && file.st_ino == *inode_;
  }

  // A tool connects as soon as it sees the file, and insists on its owner and group. So it is made under another name.
  void make_file() {
    struct stat file {};
    if (lstat(path_.c_str(), &file) == 0 && S_ISSOCK(file.st_mode) && !stats::is_stale_socket(path_)) {
      throw std::runtime_error(path_ + " is in use, perhaps by a VM in another container");
    }
    const std::string draft = path_ + ".tmp";
    unlink(draft.c_str());
    listen_at(draft);
    if (lchown(draft.c_str(), geteuid(), getegid()) == 0 && lstat(draft.c_str(), &file) == 0 &&
        std::rename(draft.c_str(), path_.c_str()) == 0) {
      inode_ = file.st_ino;
      return;
    }
    const int error = errno;
    unlink(draft.c_str());
    errno = error;
    stats::throw_errno("cannot make " + path_);
  }

 private:
  bool admits(uid_t user) const override { return may_attach_as(user); }
  bool take(const Incoming& request) override;
  // Nothing if the listener will reply.
  static std::optional<std::string> respond(const Incoming& request, const Operation& operation);

  const std::string path_ = socket_path();
  std::optional<ino_t> inode_;
};

// Never destroyed at exit, which a child that the program has forked may reach too.
Server* server = nullptr;

void run_and_reply(Server::ClientId client, const Answer::Work& work) {
  std::string reply;
  try {
    reply = success_reply(work());
  } catch (const std::runtime_error& error) {
    reply = failure_reply(error.what());
  }
  if (server != nullptr) server->reply(client, std::move(reply));
}

std::optional<std::string> Server::respond(const Incoming& request, const Operation& operation) {
  Answer answer;
  try {
    const BorrowedReserve reserve;
    answer = perform(operation);
    answer.text = success_reply(std::move(answer.text));
  } catch (const std::bad_alloc&) {
    return failure_reply("there is not enough memory outside the Java heap to answer");
  } catch (const std::exception& error) {
    return failure_reply(error.what());
  }
  if (!answer.intervention.empty()) {
    if (!is_programs_own(request.process)) note_disturbance(answer.intervention);
    publish_counters();
  }
  if (!answer.java_work) return std::move(answer.text);
  note_waiting_for_listener(request.process);
  give_to_listener([client = request.client, process = request.process, work = std::move(answer.java_work)] {
    run_and_reply(client, [&] { return run_as_listener(work); });
    hold_for_own_tool(process);
  });
  return std::nullopt;
}

bool Server::take(const Incoming& request) {
  const std::vector<std::string_view> strings = strings_in(request.bytes);
  std::optional<std::string> response;
  if (!strings.empty() && strings[0] != kProtocolVersion) {
    response = failure_reply("Peep speaks version 1 of the attach protocol", kWrongVersion);
  } else if (strings.size() == kStringsInRequest) {
    response = respond(request, {strings[1], {strings[2], strings[3], strings[4]}});
  } else if (!request.is_all) {
    return false;
  } else if (request.bytes.size() == kMaxRequestBytes) {
    response = failure_reply(fmt::format("the request is longer than {} bytes", kMaxRequestBytes));
  } else {
    response = failure_reply("the request is incomplete: expected a version, an operation and three arguments");
  }
  if (response) reply(request.client, std::move(*response));
  return true;
}

void serve_clients() {
  const NoAllocation no_allocation;
  const FreedDescriptors descriptors;
  if (server != nullptr) server->serve();
}

}  // namespace

bool may_attach_as(uid_t user) { return user == geteuid() || user == 0; }

// The tools look in /tmp, whatever TMPDIR says.
std::string socket_path() { return "/tmp/.java_pid" + std::to_string(getpid()); }

bool has_socket() { return server != nullptr && server->owns_file(); }

std::string open_socket() {
  if (has_socket()) return "";
  const FreedDescriptors descriptors;
  try {
    if (server != nullptr) {
      server->make_file();
    } else {
      auto made = std::make_unique<Server>();
      made->make_file();
      server = made.release();
      watch_descriptor(server->descriptor(), serve_clients);
    }
    return "";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

void close_socket() { delete std::exchange(server, nullptr); }

bool serve_within(int millis) {
  pollfd work{server != nullptr ? server->descriptor() : -1, POLLIN, 0};
  if (poll(&work, 1, millis) <= 0) return false;
  serve_clients();
  return true;
}

}  // namespace peep::vm::attach
