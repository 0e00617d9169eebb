#include "stats/schedules/schedule.h"

#include <algorithm>
#include <charconv>
#include <cinttypes>
#include <cstdio>
#include <stdexcept>

#include "stats/plumbing/text.h"

namespace peep::stats {
namespace {

class ScheduleReader {
 public:
  // A file that an editor has saved may have a byte order mark and blanks around the schedule.
  explicit ScheduleReader(std::string_view text) : rest_(text) {
    take("\xEF\xBB\xBF");
    rest_.remove_prefix(std::min(rest_.find_first_not_of(kBlanks), rest_.size()));
  }

  bool take(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  uint64_t number_after(std::string_view separator, uint64_t largest = INT32_MAX, int base = 10) {
    if (!take(separator)) refuse();
    uint64_t value = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value, base);
    if (error != std::errc() || value > largest) refuse();
    rest_.remove_prefix(end - rest_.begin());
    return value;
  }

  bool is_at(char next) const { return rest_.starts_with(next); }
  bool is_done() const { return rest_.find_first_not_of(kBlanks) == std::string_view::npos; }

 private:
  static constexpr std::string_view kBlanks = " \t\r\n";

  [[noreturn]] void refuse() const {
    const std::string place = rest_.empty() ? "its end" : "'" + escape_for_terminal(rest_.substr(0, 20)) + "'";
    throw std::runtime_error("the schedule is not one that `peep explore` printed: it goes wrong at " + place);
  }

  std::string_view rest_;
};

struct NamedAction {
  std::string_view name;
  uint32_t action;
};
constexpr NamedAction kNamedActions[] = {
    {"-gc", Deviation::kCollect}, {"-time", Deviation::kStall}, {"-wake", Deviation::kWake}};

std::string format_action(const Deviation& deviation) {
  if (deviation.is_switch()) return "-" + std::to_string(deviation.action);
  if (deviation.is_stale()) return (deviation.is_kept() ? "-keep" : "-old") + std::to_string(deviation.missed_writes());
  return std::string(std::ranges::find(kNamedActions, deviation.action, &NamedAction::action)->name);
}

uint32_t read_action(ScheduleReader& reader) {
  for (const auto& [name, action] : kNamedActions) {
    if (reader.take(name)) return action;
  }
  const bool is_kept = reader.take("-keep");
  if (is_kept || reader.take("-old"))
    return Deviation::stale(reader.number_after("", Deviation::kOldestStale), is_kept);
  return reader.number_after("-");
}

}  // namespace

bool Schedule::has_stale_reads() const { return std::ranges::any_of(deviations, &Deviation::is_stale); }

std::string format_schedule(const Schedule& schedule) {
  std::string text = std::to_string(schedule.seed);
  if (schedule.step_limit != kDefaultStepLimit) text += "/" + std::to_string(schedule.step_limit);
  for (const Deviation& deviation : schedule.deviations) {
    const Moment& at = deviation.at;
    char moment[40];
    std::snprintf(moment, sizeof moment, ",%" PRIu32 ".%" PRIx32 ".%" PRIu32, at.thread, at.site, at.visit);
    text += moment;
    if (at.stop != 0) text += "." + std::to_string(at.stop);
    text += format_action(deviation);
  }
  return text;
}

Schedule parse_schedule(std::string_view text) {
  ScheduleReader reader(text);
  Schedule schedule{reader.number_after("", INT64_MAX)};
  if (reader.is_at('/')) schedule.step_limit = reader.number_after("/", INT64_MAX);
  while (!reader.is_done()) {
    auto& [at, action] = schedule.deviations.emplace_back();
    at.thread = reader.number_after(",");
    at.site = reader.number_after(".", UINT32_MAX, 16);
    at.visit = reader.number_after(".", UINT32_MAX);
    if (reader.is_at('.')) at.stop = reader.number_after(".", UINT32_MAX);
    action = read_action(reader);
  }
  return schedule;
}

}  // namespace peep::stats
