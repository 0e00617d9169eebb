#include "tools/monitor/history.h"

#include <algorithm>

#include "stats/discovery/process.h"
#include "stats/plumbing/json_writer.h"

namespace peep::monitor {
namespace {

// A little more than the minute that the charts show.
constexpr size_t kKeptSamples = 260;
// A VM that is starting has no page for a moment, which is not worth a notice.
constexpr int kQuietFailures = 8;

// By a signal or a debugger. The state follows the program's name, which is in brackets and may hold anything.
bool is_stopped(pid_t pid) {
  const char state = stats::process_status(pid).state;
  return state == 'T' || state == 't';
}

}  // namespace

std::string batch_json(std::string_view state, std::string_view problem, size_t next,
                       const std::vector<std::string>& samples) {
  std::string text;
  stats::JsonWriter json(text);
  json.begin_object();
  json.members({{"state", state}, {"problem", problem}, {"next", next}});
  json.name("samples").begin_array({.comma = ","});
  for (const std::string& sample : samples) json.value(stats::JsonValue::verbatim(sample));
  json.end();
  json.end();
  return text;
}

void History::attach() {
  const std::lock_guard lock(mutex_);
  page_.emplace(pid_);
}

bool History::sample() {
  const std::lock_guard lock(mutex_);
  if (has_ended_) return false;
  try {
    if (!page_) page_.emplace(pid_);
  } catch (const std::runtime_error& error) {
    if (++failures_ > kQuietFailures) problem_ = error.what();
    return true;
  }
  problem_.clear();
  has_ended_ = !page_->is_running();  // Before reading, so that the last sample is the VM's last.
  samples_.push_back(stats::snapshot_json(page_->read()));
  ++next_;
  if (samples_.size() > kKeptSamples) samples_.pop_front();
  return !has_ended_;
}

void History::finish() {
  sample();
  const std::lock_guard lock(mutex_);
  has_ended_ = true;
}

bool History::has_ended() const {
  const std::lock_guard lock(mutex_);
  return has_ended_ || (page_ && !page_->is_running());
}

std::optional<stats::Snapshot> History::read() const {
  const std::lock_guard lock(mutex_);
  return page_ ? std::optional(page_->read()) : std::nullopt;
}

std::string History::json_from(size_t first) {
  const std::lock_guard lock(mutex_);
  const size_t count = std::min(next_ - std::min(first, next_), samples_.size());
  const char* state = has_ended_ ? "ended" : !page_ ? "starting" : is_stopped(pid_) ? "stopped" : "running";
  return batch_json(state, problem_, next_, {samples_.end() - count, samples_.end()});
}

}  // namespace peep::monitor
