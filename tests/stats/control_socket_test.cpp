#include "stats/control/control_socket.h"

#include <sys/wait.h>

#include <catch2/catch.hpp>
#include <csignal>

#include "stats/control/request.h"
#include "stats/plumbing/socket_address.h"
#include "tests/support/sandbox.h"
#include "tests/support/serving.h"
#include "tools/frames/listener.h"

namespace peep::stats {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;

constexpr size_t kLargeReplyBytes = 8 << 20;
constexpr uint64_t kQuarterOfWork = 1 << 20;
constexpr pid_t kImpossiblePid = INT32_MAX;

class ControlFixture {
 protected:
  std::unique_ptr<ControlServer> open_server() {
    return ControlServer::open([this](std::string_view request, std::string& reply) {
      ++answered_;
      if (request == "refuse") throw std::runtime_error("unknown request");
      if (request == "exhaust") throw std::bad_alloc();
      if (request == "work") work();
      reply = request == "large" ? std::string(kLargeReplyBytes, 'x') : "got " + std::string(request);
    });
  }

  void work() {
    Progress progress("working", 4 * kQuarterOfWork);
    for (; quarters_done_ < 4; ++quarters_done_) {
      if (quarters_done_ == 1) leaves_early_ = {};
      progress.advance(kQuarterOfWork);
    }
  }

  static std::string ask(ControlServer& server, const std::string& request) {
    return testing::serve_during(server, [&] { return ask_vm(getpid(), request); });
  }

  static void serve_until_quiet(ControlServer& server) {
    pollfd work{.fd = server.descriptor(), .events = POLLIN, .revents = 0};
    while (poll(&work, 1, 0) > 0) server.serve();
  }

  static bool is_hung_up(const Descriptor& client) {
    pollfd state{.fd = client.get(), .events = 0, .revents = 0};
    return poll(&state, 1, 0) > 0;
  }

  std::string socket_file(pid_t pid = getpid()) const { return home_ / ("peep/" + std::to_string(pid) + ".sock"); }

  Descriptor connect_and_send(const std::string& bytes) const {
    Descriptor client = connect_to(unix_address(socket_file()), 60);
    REQUIRE(write_all(client.get(), bytes));
    return client;
  }

  void leave_stale_socket(pid_t pid) const {
    UserFolder::open_or_create();
    const SocketAddress address = unix_address(socket_file(pid));
    REQUIRE(bind(Descriptor(socket(AF_UNIX, SOCK_STREAM, 0)).get(), address.get(), address.length) == 0);
  }

  testing::TempFolder home_;
  testing::ScopedVariable peep_dir_{"PEEP_DIR", home_ / "peep"};
  int answered_ = 0;
  int quarters_done_ = 0;
  Descriptor leaves_early_;  // Closed during the work.
};

TEST_CASE_METHOD(ControlFixture, "a request gets its reply, or the handler's refusal") {
  const auto server = open_server();
  REQUIRE(server);
  CHECK(ask(*server, "heap instances") == "got heap instances");
  CHECK_THROWS_WITH(ask(*server, "refuse"), Contains("unknown request"));
  CHECK(ask(*server, "large").size() == kLargeReplyBytes);
}

TEST_CASE_METHOD(ControlFixture, "the socket is private, and removed with the server") {
  auto server = open_server();
  CHECK(fs::status(home_ / "peep").permissions() == fs::perms::owner_all);
  CHECK(fs::status(socket_file()).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  server.reset();
  CHECK_FALSE(fs::exists(socket_file()));
}

TEST_CASE_METHOD(ControlFixture, "the folder is ~/.peep by default, and may be deeper than a socket address allows") {
  const std::string home = home_ / std::string(200, 'd');
  fs::create_directory(home);
  const testing::ScopedVariable no_override("PEEP_DIR", "");
  const testing::ScopedVariable deep_home("HOME", home);
  const auto server = open_server();
  REQUIRE(server);
  CHECK(fs::is_socket(home + "/.peep/" + std::to_string(getpid()) + ".sock"));
  CHECK(ask(*server, "heap") == "got heap");
}

TEST_CASE_METHOD(ControlFixture, "a request may arrive in pieces") {
  const auto server = open_server();
  const Descriptor client = connect_and_send("he");
  serve_until_quiet(*server);
  write_all(client.get(), "ap\n");
  serve_until_quiet(*server);
  char reply[64] = {};
  REQUIRE(read(client.get(), reply, sizeof reply - 1) > 0);
  CHECK(std::string(reply) == "ok 8\ngot heap");
}

TEST_CASE_METHOD(ControlFixture, "a client that does not read holds up nobody") {
  const auto server = open_server();
  const Descriptor slow = connect_and_send("large\n");
  serve_until_quiet(*server);
  CHECK(ask(*server, "heap") == "got heap");
  CHECK_FALSE(is_hung_up(slow));
}

TEST_CASE_METHOD(ControlFixture, "oversized and abandoned requests are dropped unanswered") {
  const auto server = open_server();
  const Descriptor oversized = connect_and_send(std::string(ControlServer::kMaxRequestBytes, 'x') + "\n");
  connect_and_send("half a requ");
  connect_and_send("heap\n");
  serve_until_quiet(*server);
  CHECK(is_hung_up(oversized));
  CHECK(answered_ == 0);
}

TEST_CASE_METHOD(ControlFixture, "the client names a request that is too long") {
  const auto server = open_server();
  const std::string longest(ControlServer::kMaxRequestBytes - 1, 'x');
  CHECK(ask(*server, longest) == "got " + longest);
  CHECK_THROWS_WITH(ask(*server, longest + "x"), Contains("longer than 4095 bytes"));
}

TEST_CASE_METHOD(ControlFixture, "an answer that runs out of memory is an error") {
  const auto server = open_server();
  CHECK_THROWS_WITH(ask(*server, "exhaust"), Contains("not enough memory"));
}

TEST_CASE_METHOD(ControlFixture, "progress reaches a listener, and never the reply") {
  const auto server = open_server();
  std::string heard;
  const auto listen = [&](std::string_view stage, int percent) {
    heard += std::string(stage) + " " + std::to_string(percent) + ";";
  };
  CHECK(testing::serve_during(*server, [&] { return ask_vm(getpid(), "work", listen); }) == "got work");
  CHECK(heard == "working 25;working 50;working 75;working 100;");
  quarters_done_ = 0;
  CHECK(ask(*server, "work") == "got work");
}

TEST_CASE_METHOD(ControlFixture, "long work ends when its client leaves") {
  const auto server = open_server();
  leaves_early_ = connect_and_send("work\n");
  serve_until_quiet(*server);
  CHECK(quarters_done_ == 1);
  CHECK(ask(*server, "heap") == "got heap");
}

TEST_CASE_METHOD(ControlFixture, "a VM that stops before it answers is explained") {
  const pid_t child = fork();
  if (child == 0) {
    const auto server = ControlServer::open([](std::string_view, std::string&) { raise(SIGSTOP); });
    raise(SIGSTOP);
    for (pollfd work{.fd = server->descriptor(), .events = POLLIN, .revents = 0};; server->serve()) poll(&work, 1, -1);
  }
  REQUIRE(waitpid(child, nullptr, WUNTRACED) == child);
  CHECK_THROWS_WITH(ask_vm(child, "heap"), Contains("it is stopped"));
  kill(child, SIGCONT);
  CHECK_THROWS_WITH(ask_vm(child, "heap"), Contains("it is stopped"));
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
}

TEST_CASE("any words survive the wire, and a bad escape is refused") {
  const Request request{{"dump", "/a b/%\n", "", "json"}, true};
  CHECK(Request::parse(request.line()).words == request.words);
  CHECK(Request::parse(request.line()).as_json);
  CHECK_THROWS_WITH(Request::parse(GENERATE("why %", "why %4", "why %zz", "why %-1")), Contains("hexadecimal"));
}

TEST_CASE_METHOD(ControlFixture, "silent clients make way for new ones") {
  const auto server = open_server();
  std::vector<Descriptor> silent(ControlServer::kMaxClients);
  for (Descriptor& client : silent) client = connect_and_send("");
  serve_until_quiet(*server);
  CHECK(ask(*server, "heap") == "got heap");
  CHECK(is_hung_up(silent[0]));
  CHECK_FALSE(is_hung_up(silent[1]));
}

TEST_CASE_METHOD(ControlFixture, "a reply cut short by the VM's exit is an error") {
  UserFolder::open_or_create();
  tools::Listener dying_vm("unix:" + socket_file());
  auto reply = std::async(std::launch::async, [] { return ask_vm(getpid(), "heap"); });
  {
    const Descriptor connection = dying_vm.accept();
    char request[16];
    CHECK(read(connection.get(), request, sizeof request) == 5);
    write_all(connection.get(), "ok 100\nClass:");
  }
  CHECK_THROWS_WITH(reply.get(), Contains("before its reply was complete"));
}

TEST_CASE_METHOD(ControlFixture, "each way of not being a running VM has its own error", "[own-stat]") {
  CHECK_THROWS_WITH(ask_vm(kImpossiblePid, "heap"), Contains("no such process"));
  CHECK_THROWS_WITH(ask_vm(getpid(), "heap"), Contains("not a Peep VM"));
  leave_stale_socket(kImpossiblePid);
  CHECK_THROWS_WITH(ask_vm(kImpossiblePid, "heap"), Contains("stale socket"));
  CHECK_THROWS_WITH(ask_vm(getpid(), "heap"), Contains("not a Peep VM"));
  leave_stale_socket(getpid());
  CHECK_THROWS_WITH(ask_vm(getpid(), "heap"), Contains("pid was reused"));
}

TEST_CASE_METHOD(ControlFixture, "a VM that has ended is gone even before its parent has waited for it") {
  const pid_t child = fork();
  if (child == 0) _exit(0);
  siginfo_t ending{};
  REQUIRE(waitid(P_PID, child, &ending, WEXITED | WNOWAIT) == 0);
  CHECK_THROWS_WITH(ask_vm(child, "heap"), Contains("no such process"));
  leave_stale_socket(child);
  CHECK_THROWS_WITH(ask_vm(child, "heap"), Contains("stale socket"));
  UserFolder::open_existing().remove_stale_sockets();
  CHECK_FALSE(fs::exists(socket_file(child)));
  waitpid(child, nullptr, 0);
}

TEST_CASE_METHOD(ControlFixture, "a new server clears stale sockets, and leaves a live one") {
  leave_stale_socket(kImpossiblePid);
  leave_stale_socket(getpid());
  const auto server = open_server();
  REQUIRE(server);
  CHECK_FALSE(fs::exists(socket_file(kImpossiblePid)));
  CHECK_FALSE(open_server());
  CHECK(ask(*server, "heap") == "got heap");
}

TEST_CASE_METHOD(ControlFixture, "an unusable folder means no server, and the client says why") {
  std::string reason;
  SECTION("a file") {
    home_.write("peep", "");
    reason = "not a folder";
  }
  SECTION("a symbolic link") {
    fs::create_directory_symlink(home_.path(), home_ / "peep");
    reason = "symbolic link";
  }
  SECTION("open to others") {
    fs::create_directory(home_ / "peep");
    fs::permissions(home_ / "peep", fs::perms::all);
    reason = "other users can write";
  }
  const testing::ScopedVariable with_slash("PEEP_DIR", home_ / "peep/");
  CHECK_FALSE(open_server());
  CHECK_THROWS_WITH(ask_vm(getpid(), "heap"), Contains(reason));
}

}  // namespace
}  // namespace peep::stats
