#include "vm/instruments/attach/attach.h"

#include <sys/stat.h>
#include <unistd.h>

#include <ctime>
#include <optional>
#include <string>

#include "stats/plumbing/descriptor.h"
#include "vm/instruments/attach/listener.h"
#include "vm/instruments/attach/self_attach.h"
#include "vm/instruments/attach/server.h"
#include "vm/jdk/common/management/flags.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/options.h"

namespace peep::vm::attach {
namespace {

// A tool gives up after ten seconds, and one that is killed leaves its file.
constexpr time_t kLongestKnockSeconds = 15;

// How long ago a tool made the file that says what its signal is for.
std::optional<time_t> age_of_knock() {
  const std::string name = ".attach_pid" + std::to_string(getpid());
  for (const std::string& path : {name, "/tmp/" + name}) {
    struct stat file {};
    if (lstat(path.c_str(), &file) == 0 && may_attach_as(file.st_uid)) return std::time(nullptr) - file.st_mtime;
  }
  return std::nullopt;
}

void open_socket_or_warn() {
  const std::string problem = open_socket();
  if (!problem.empty()) stats::print_message("warning: tools cannot attach: " + problem);
}

}  // namespace

void start() {
  if (is_attach_disabled()) return;
  events::vm_ending.listen([](Ending& /*ending*/) { close_socket(); });
  events::giving_up.listen([](std::string_view /*reason*/) { close_socket(); });
  events::library_started.listen(note_library_started);
  expect_self_attach();
  struct stat left_behind {};
  if (starts_attach_listener()) {
    open_socket_or_warn();
  } else if (options().reduce_signals || lstat(socket_path().c_str(), &left_behind) == 0) {
    // With -Xrs the signal would end the process, and a tool that finds a file there sends none.
    open_socket();
  }
}

bool take_quit_signal() {
  const std::optional<time_t> age = is_attach_disabled() ? std::nullopt : age_of_knock();
  if (!age || (has_socket() && *age > kLongestKnockSeconds)) return false;
  open_socket_or_warn();
  return true;
}

}  // namespace peep::vm::attach
