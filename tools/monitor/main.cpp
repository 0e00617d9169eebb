// The monitor's server. `peep` or the VM checks the arguments, and starts it in one of three ways:
//
//   peep-monitor attach PID HOST PORT    serves a running VM, until it is interrupted
//   peep-monitor play FILE HOST PORT     serves a recording, likewise
//   peep-monitor beside PID HOST PORT    returns once it listens, and serves in the background until the process, which
//                                        need not be a VM yet, has ended
#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "stats/plumbing/descriptor.h"
#include "tools/frames/frame_reader.h"
#include "tools/monitor/routes.h"

namespace peep::monitor {
namespace {

Recording read_recording(const std::string& path) {
  const stats::Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) stats::throw_errno("cannot read " + path);
  tools::FrameReader reader(file.get(), path);
  Recording recording{path, {}};
  while (const std::optional<stats::Sample> frame = reader.next()) recording.frames.push_back(*frame);
  const std::string ending = reader.describe_ending();
  if (recording.frames.empty()) throw std::runtime_error(ending);
  if (!ending.empty()) stats::print_message(ending);
  return recording;
}

// Other threads may be waiting for the VM, so nothing is destroyed.
[[noreturn]] void serve(Server& server) {
  server.listen_after_bind();
  stats::print_message("the monitor cannot accept connections");
  _exit(1);
}

void start_threads(Server& server, LiveVm& vm) {
  add_routes(server, vm);
  std::thread([&] { serve(server); }).detach();
  std::thread([&] {
    vm.views.maintain([&](const Words& request) {
      try {
        if (!vm.history.has_ended()) vm.client.tell(request);
      } catch (const Refusal&) {
        // The page's own requests meet the same trouble, and it says so.
      }
    });
  }).detach();
}

[[noreturn]] void attach(pid_t pid, const std::string& host, int port) {
  LiveVm vm(pid, /*ends_with_program=*/false);
  vm.history.attach();
  vm.history.sample();
  Server server(host, port);
  stats::print_output(server.url() + "\n");
  start_threads(server, vm);
  do {
    std::this_thread::sleep_for(History::kInterval);
  } while (vm.history.sample());
  stats::print_message("process " + std::to_string(pid) + " has ended; the page keeps its last picture until Ctrl-C");
  for (;;) pause();
}

[[noreturn]] void play(const std::string& path, const std::string& host, int port) {
  const Recording recording = read_recording(path);
  Server server(host, port);
  add_routes(server, recording);
  stats::print_output(server.url() + "\n");
  serve(server);
}

// The program must not find a child that it never started, nor its readers a pipe that stays open. And a program that
// survives Ctrl-C keeps its monitor.
void go_to_background() {
  const pid_t child = fork();
  if (child < 0) stats::throw_errno("cannot start the monitor");
  if (child > 0) _exit(0);
  setsid();
  const stats::Descriptor nowhere(open("/dev/null", O_RDWR | O_CLOEXEC));
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere.get(), standard);
}

[[noreturn]] void accompany(pid_t pid, const std::string& host, int port) {
  closefrom(STDERR_FILENO + 1);
  const stats::Descriptor process(static_cast<int>(syscall(SYS_pidfd_open, pid, 0)));
  if (!process) stats::throw_errno("cannot follow process " + std::to_string(pid));
  LiveVm vm(pid, /*ends_with_program=*/true);
  Server server(host, port);
  stats::print_message("the monitor is at " + server.url());
  go_to_background();
  start_threads(server, vm);
  pollfd ended{.fd = process.get(), .events = POLLIN, .revents = 0};
  while (poll(&ended, 1, History::kInterval.count()) <= 0) vm.history.sample();
  vm.history.finish();
  vm.audience.see_off();
  _exit(0);
}

}  // namespace
}  // namespace peep::monitor

int main(int argc, char** argv) {
  using namespace peep::monitor;
  std::signal(SIGPIPE, SIG_IGN);
  try {
    const std::string mode = argc == 5 ? argv[1] : "";
    if (mode == "attach") attach(std::stoi(argv[2]), argv[3], std::stoi(argv[4]));
    if (mode == "play") play(argv[2], argv[3], std::stoi(argv[4]));
    if (mode == "beside") accompany(std::stoi(argv[2]), argv[3], std::stoi(argv[4]));
    peep::stats::print_message("this program is for `peep` to start. See 'peep monitor --help'.");
    return 2;
  } catch (const std::exception& error) {
    peep::stats::print_message(error.what());
    return 1;
  }
}
