#include "tools/explore/explored_vm.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "stats/plumbing/output_file.h"
#include "tools/explore/obstacle.h"
#include "tools/plumbing/interruptions.h"

namespace peep::tools::explore {

using stats::Descriptor;
using stats::Ending;
using stats::Topic;

ExploredVm::ExploredVm(const Settings& settings, size_t lanes, const std::optional<stats::Schedule>& schedule,
                       std::function<void()> on_wait)
    : on_wait_(std::move(on_wait)), seconds_for_each_run_(settings.seconds_for_each_run) {
  ChildOptions child{.shares_input = true, .output = output_.descriptor(), .errors = output_.descriptor()};
  std::vector<Descriptor> far_ends;
  const bool has_stale_reads = settings.tries.stale_reads || (settings.replay && settings.replay->has_stale_reads());
  std::string option =
      fmt::format("-Xpeep:explore={},{:d}", settings.step_limit.value_or(stats::kDefaultStepLimit), has_stale_reads);
  while (lanes_.size() < lanes) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) stats::throw_errno("cannot run so many jobs");
    lanes_.push_back({Descriptor(ends[0])});
    far_ends.emplace_back(ends[1]);
    child.kept_open.push_back(ends[1]);
    option += "," + std::to_string(ends[1]);
  }
  Command options{option};
  if (schedule) {
    const std::string path = schedule_folder_.emplace().path() / "schedule";
    stats::write_file(path, stats::format_schedule(*schedule));
    options.push_back("-Xpeep:schedule=@" + path);
  }
  process_.emplace(launch_command(settings, options), child);
}

ExploredVm::Lane* ExploredVm::await_lane(Clock::time_point deadline) {
  constexpr std::chrono::milliseconds kLongestWait{50};
  std::vector<pollfd> sockets;
  sockets.reserve(lanes_.size());
  for (const Lane& lane : lanes_) sockets.push_back({lane.run ? lane.socket.get() : -1, POLLIN, 0});
  for (Clock::time_point now = Clock::now(); now < deadline; now = Clock::now()) {
    check_for_interruption();
    on_wait_();
    output_.trim();
    for (const Lane& lane : lanes_) check_patience(lane);
    const auto wait = std::min(kLongestWait, std::chrono::ceil<std::chrono::milliseconds>(deadline - now));
    if (poll(sockets.data(), sockets.size(), static_cast<int>(wait.count())) <= 0) continue;
    const auto ready = std::ranges::find_if(sockets, [](const pollfd& socket) { return socket.revents != 0; });
    return &lanes_[ready - sockets.begin()];
  }
  return nullptr;
}

// No step limit ends a run that waits for the outside.
void ExploredVm::check_patience(const Lane& lane) const {
  if (!lane.run || lane.seconds() < seconds_for_each_run_.value_or(INFINITY)) return;
  throw Obstacle(
      fmt::format("a schedule had not ended after {} s, which is the limit of --timeout", *seconds_for_each_run_));
}

std::optional<std::string> ExploredVm::describe_stuck_run() const {
  constexpr double kLeastSeconds = 3, kTimesSlowest = 10;
  for (const Lane& lane : lanes_) {
    if (lane.run && slowest_seconds_ && lane.seconds() > std::max(kLeastSeconds, kTimesSlowest * *slowest_seconds_)) {
      return fmt::format("the time ran out {:.0f} s into seed {}, which may never end: no other run took over {:.2f} s",
                         lane.seconds(), lane.run->order.seed, *slowest_seconds_);
    }
  }
  return std::nullopt;
}

void ExploredVm::end() {
  process_.reset();
  orphans_.end_all();
  files_.undo_all();
}

void ExploredVm::absorb(Lane& lane, const stats::Message& message) {
  Run& run = *lane.run;
  if (message.topic == Topic::deviations) run.deviations = message.list<stats::Deviation>();
  if (message.topic == Topic::sightings) run.sightings = message.list<stats::SiteSighting>();
  if (message.topic == Topic::highlights) run.highlights = message.list<uint64_t>();
  if (message.topic == Topic::unmatched) {
    std::istringstream lines(message.bytes);
    run.unmatched.emplace();
    for (std::string line; std::getline(lines, line);) run.unmatched->insert(line);
  }
  if (message.topic == Topic::spawned) has_spawned_ = true;
  if (message.topic == Topic::changing) {
    files_.before(message.bytes);
    stats::send_message(lane.socket.get(), Topic::go_on);
  }
  if (message.topic == Topic::translations) translations_ += message.bytes;
  if (message.topic == Topic::cause) run.cause = message.bytes;
  if (message.topic == Topic::story) run.story = message.bytes;
  if (message.topic == Topic::outcome) {
    run.outcome = message.value<stats::Outcome>();
    lane.has_outcome = true;
  }
}

// The process has the last word if the VM had none, or if the launcher failed a program that never ran.
Run ExploredVm::conclude(Lane& lane, int wait_status) {
  Run run = *std::exchange(lane.run, std::nullopt);
  if (std::exchange(lane.has_outcome, false) && run.has_failed()) return run;
  if (WIFSIGNALED(wait_status)) {
    run.outcome.ending = Ending::crash;
    run.outcome.status = WTERMSIG(wait_status);
  } else if (WEXITSTATUS(wait_status) != 0) {
    run.outcome.ending = Ending::exit_status;
    run.outcome.status = WEXITSTATUS(wait_status);
  }
  return run;
}

bool ExploredVm::await_start(Clock::time_point deadline) {
  Lane& first = lanes_.front();
  first.run.emplace();
  while (await_lane(deadline) != nullptr) {
    const std::optional<stats::Message> message = stats::receive_message<Topic>(first.socket.get());
    if (!message) {
      lone_run_ = conclude(first, process_->wait().wait_status);
      return true;
    }
    if (message->topic == Topic::ready) {
      first.run.reset();
      files_.at_fork();
      orphans_.spare_present();
      has_spawned_ = false;
      return true;
    }
    absorb(first, *message);
  }
  return false;
}

void ExploredVm::teach(const std::vector<stats::SiteShare>& shares) {
  for (const Lane& lane : lanes_) {
    stats::send_message(lane.socket.get(), Topic::shares, stats::bytes_of(shares));
    if (!translations_.empty()) stats::send_message(lane.socket.get(), Topic::translations, translations_);
  }
}

size_t ExploredVm::running() const {
  return std::ranges::count_if(lanes_, [](const Lane& lane) { return lane.run.has_value(); });
}

void ExploredVm::begin(const stats::Order& order, const std::vector<stats::Deviation>& deviations,
                       const std::vector<uint64_t>& highlights) {
  Lane& lane = *std::ranges::find_if(lanes_, [](const Lane& one) { return !one.run; });
  lane.run = Run{order};
  lane.since = Clock::now();
  if (!deviations.empty()) stats::send_message(lane.socket.get(), Topic::deviations, stats::bytes_of(deviations));
  if (!highlights.empty()) stats::send_message(lane.socket.get(), Topic::highlights, stats::bytes_of(highlights));
  stats::send_message(lane.socket.get(), Topic::order, stats::bytes_of(&order));
}

void ExploredVm::clear_up() {
  if (!has_spawned_ && !files_.has_changed_since_fork()) return;
  has_touched_outside_ = true;
  if (running() != 0) return;
  if (std::exchange(has_spawned_, false)) orphans_.end_others();
  files_.return_to_fork();
}

std::optional<Run> ExploredVm::await_run(Clock::time_point deadline) {
  while (Lane* lane = await_lane(deadline)) {
    const std::optional<stats::Message> message = stats::receive_message<Topic>(lane->socket.get());
    if (!message) throw std::runtime_error("the VM ended in the middle of the search\n" + take_output());
    if (message->topic == Topic::reaped) {
      slowest_seconds_ = std::max(slowest_seconds_.value_or(0), lane->seconds());
      Run run = conclude(*lane, message->value<int>());
      clear_up();
      return run;
    }
    absorb(*lane, *message);
  }
  return std::nullopt;
}

}  // namespace peep::tools::explore
