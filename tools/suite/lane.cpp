#include "tools/suite/lane.h"

#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <stdexcept>
#include <utility>

#include "stats/plumbing/text.h"
#include "tools/explore/file_view.h"
#include "tools/launcher/launcher.h"
#include "tools/launcher/text_locale.h"
#include "tools/plumbing/locations.h"

namespace peep::tools::suite {
namespace {

using stats::suite::Topic;

constexpr double kLeastSecondsToStart = 300;

Command launch_command(const RunSettings& settings, int socket, const std::filesystem::path& temporary) {
  set_tests_environment();
  Command options{"-Xpeep:seed=1", "-Xpeep:suite=" + std::to_string(socket), "-ea",
                  "-Djava.io.tmpdir=" + temporary.string()};
  for (const std::string& pattern : settings.only) options.push_back("-Xpeep:only=" + pattern);
  for (const std::string& pattern : settings.skip) options.push_back("-Xpeep:skip=" + pattern);
  if (settings.files != nullptr) options.emplace_back("-Xpeep:announce-changes");
  if (settings.races) options.emplace_back("-Xpeep:races");
  if (!settings.ignored_races.empty()) options.push_back("-Xpeep:ignore-race=" + settings.ignored_races);
  if (!settings.debug_address.empty()) options.push_back("-Xpeep:debug=" + settings.debug_address);
  if (!settings.failure.empty()) options.push_back("-Xpeep:failure=" + settings.failure);
  return prepare_launch(settings.jdk, options, runner_command_line(settings, "peep.suite.Runner"));
}

const reports::Method* lasting_method(const std::string* fields) {
  static std::map<Fields, reports::Method> methods;
  const auto [entry, is_new] = methods.try_emplace(Fields(fields, fields + 4));
  if (is_new) entry->second = {fields[0], fields[1], fields[2], fields[3]};
  return &entry->second;
}

std::string describe_ending(int wait_status) {
  if (WIFSIGNALED(wait_status))
    return fmt::format("the VM was ended by a signal: {}", strsignal(WTERMSIG(wait_status)));
  return fmt::format("the VM exited with status {}", WEXITSTATUS(wait_status));
}

std::set<std::filesystem::path> entries_of(const std::filesystem::path& folder) {
  std::error_code unreadable;
  return {std::filesystem::directory_iterator(folder, unreadable), {}};
}

}  // namespace

// The machine's locale and time zone would show in the counts. -D options still choose others.
std::string set_tests_environment() {
  setenv("LC_ALL", kUtf8Locale, 1);
  setenv("TZ", "UTC", 1);
  return fmt::format("LC_ALL={} TZ=UTC ", kUtf8Locale);
}

JavaCommandLine runner_command_line(const RunSettings& settings, const std::string& main_class) {
  JavaCommandLine java{settings.java_options, {main_class}};
  java.options.insert(java.options.begin(), {{"-Djdk.attach.allowAttachSelf=true"}});
  java.options.push_back({{"-cp", settings.class_path + ":" + (vm_folder() / "peep-suite.jar").string()}});
  return java;
}

Lane::Lane(const RunSettings& settings) : timeout_seconds_(settings.timeout_seconds), files_(settings.files) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) stats::throw_errno("cannot run so many jobs");
  socket_ = stats::Descriptor(ends[0]);
  const stats::Descriptor far_end(ends[1]);
  // A fork that is killed in the middle of a message must not hang the tool.
  const timeval patience{.tv_sec = 60, .tv_usec = 0};
  setsockopt(socket(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  ChildOptions child{.kept_open = {far_end.get()}};
  if (settings.debug_address.empty()) child.output = child.errors = output_.descriptor();
  process_.emplace(launch_command(settings, far_end.get(), temporary_.path()), child);
}

// The VM ends by itself once its socket has closed, and then removes its files.
Lane::~Lane() {
  if (fork_ != 0) kill(-fork_, SIGKILL);
  if (is_ready_ && !is_broken_) {
    socket_ = {};
    process_->wait();
  } else if (!is_ready_ && !is_broken_) {
    kill(process_->pid(), SIGTERM);
    shutdown(socket(), SHUT_RDWR);
    process_->wait();
  }
}

void Lane::begin(const Fields& order) {
  stats::send_message(socket(), Topic::order, stats::suite::pack_fields(order));
  reply_.order = order;
  is_busy_ = true;
  since_ = Clock::now();
}

std::optional<Reply> Lane::receive() {
  const std::optional<stats::suite::Message> message = stats::receive_message<Topic>(socket());
  if (!message) {
    is_broken_ = true;
    if (!is_busy_) fail_to_start(describe_ending(process_->wait().wait_status));
    return conclude("the VM that it was forked from has ended");
  }
  if (message->topic != Topic::ended) {
    absorb(*message);
    return std::nullopt;
  }
  fork_ = 0;
  return conclude(describe_ending(message->value<int>()));
}

std::optional<Reply> Lane::give_up_if_late() {
  output_.trim();
  const double seconds = seconds_since(since_);
  if (is_idle() || seconds < (is_ready_ ? timeout_seconds_ : std::max(timeout_seconds_, kLeastSecondsToStart))) {
    return std::nullopt;
  }
  is_broken_ = true;
  if (!is_ready_) fail_to_start(fmt::format("it was not ready after {:.0f} s", seconds));
  reply_.is_out_of_time = true;
  return conclude(fmt::format("it had not ended after {} s, which is the limit of --timeout", timeout_seconds_));
}

void Lane::absorb(const stats::suite::Message& message) {
  const auto fields = [&] { return stats::suite::unpack_fields(message.bytes); };
  if (message.topic == Topic::ready) {
    is_ready_ = true;
    own_temporary_files_ = entries_of(temporary_.path());
    output_.take();
  } else if (message.topic == Topic::began) {
    fork_ = message.value<pid_t>();
  } else if (message.topic == Topic::note) {
    if (!is_ready_) throw std::runtime_error(describe_missing_jars(fields()));
    reply_.notes.push_back({fields(), std::exchange(work_, {})});
  } else if (message.topic == Topic::methods) {
    const Fields all = fields();
    for (size_t i = 0; i + 4 <= all.size(); i += 4) methods_.push_back(lasting_method(&all[i]));
  } else if (message.topic == Topic::tally) {
    take_tally(message);
  } else if (message.topic == Topic::line_prints) {
    const Fields all = fields();
    for (size_t i = 1; i + 2 <= all.size(); i += 2) {
      const stats::suite::Message lines{message.topic, all[i + 1]};
      reply_.prints.push_back({all[0], all[i], lines.list<stats::suite::LinePrint>()});
    }
  } else if (message.topic == Topic::unmatched) {
    const Fields all = fields();
    reply_.unmatched.emplace(all.begin(), all.end());
  } else if (message.topic == Topic::outside) {
    reply_.outside.insert(message.bytes);
  } else if (message.topic == Topic::changing) {
    files_->before(message.bytes);
    stats::send_message(socket(), Topic::go_on);
  } else if (message.topic == Topic::stuck) {
    reply_.breakdown = "every thread is blocked for good\n" + message.bytes;
  }
}

void Lane::take_tally(const stats::suite::Message& message) {
  for (const stats::suite::TallyLine& line : message.list<stats::suite::TallyLine>()) {
    work_.push_back({methods_.at(line.method), line.line, line.share == stats::suite::Share::setup, line.counts});
  }
}

Reply Lane::conclude(std::string breakdown) {
  Reply reply = std::exchange(reply_, {});
  const Fields last = reply.notes.empty() ? Fields{""} : reply.notes.back().fields;
  if (last[0] == "error") breakdown = last.at(1);
  if (last[0] != "done" && reply.breakdown.empty()) reply.breakdown = std::move(breakdown);
  reply.output = output_.take();
  reply.seconds = seconds_since(since_);
  methods_.clear();
  work_.clear();
  is_busy_ = false;
  remove_new_temporary_files();
  return reply;
}

void Lane::fail_to_start(const std::string& reason) {
  throw std::runtime_error(fmt::format("JUnit did not start: {}\n{}", reason, stats::escape_lines(output_.take())));
}

// With one seed, each test would draw the names that the last one has left behind.
void Lane::remove_new_temporary_files() const {
  for (const std::filesystem::path& path : entries_of(temporary_.path())) {
    std::error_code is_left;
    if (!own_temporary_files_.contains(path)) std::filesystem::remove_all(path, is_left);
  }
}

std::string describe_missing_jars(const Fields& note) {
  return fmt::format(
      "the class path lacks {} of JUnit's: {}\nAdd {} to the tests' dependencies, in the version that "
      "goes with the JUnit there.",
      note.size() > 2 ? "these jars" : "a jar", fmt::join(note.begin() + 1, note.end(), ", "),
      note.size() > 2 ? "them" : "it");
}

}  // namespace peep::tools::suite
