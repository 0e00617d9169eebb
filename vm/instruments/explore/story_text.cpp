#include "vm/instruments/explore/story_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "stats/plumbing/text.h"

namespace peep::vm::explore {

void StoryText::add_aside(uint64_t& count, const char* before, const char* one, const char* many) {
  if (count != 0) events_.push_back({"", fmt::format("({}{} more {})", before, count, count == 1 ? one : many)});
  count = 0;
}

void StoryText::add(StoryEvent event) {
  if (has_ended_ || (event.is_access && !events_.empty() && events_.back() == event)) return;
  // One call makes many steps, and any other event in it says as much.
  const auto is_in_same_call = [&](const StoryEvent& other) {
    return !event.call.empty() && other.thread == event.thread && other.call == event.call &&
           other.place == event.place;
  };
  const auto last_own = std::ranges::find(events_.rbegin(), events_.rend(), event.thread, &StoryEvent::thread);
  if (event.is_access && last_own != events_.rend() && is_in_same_call(*last_own)) {
    if (last_own->is_access && event.what.size() > last_own->what.size()) last_own->what = event.what;
    return;
  }
  if (last_access() != nullptr && is_in_same_call(events_.back())) events_.pop_back();
  add_aside(untold_naps, "and sleeps, waits or yields ", "time", "times");
  add_aside(untold_switches, "", "switch", "switches");
  events_.push_back(std::move(event));
}

void StoryText::end_at(size_t size, StoryEvent ending) {
  if (has_ended_) return;
  if (size < events_.size()) untold_naps = untold_switches = 0;
  events_.resize(std::min(size, events_.size()));
  add(std::move(ending));
  has_ended_ = true;
}

std::string StoryText::text() const {
  constexpr size_t kFirstAccesses = 3, kLastAccesses = 4;
  std::string text;
  for (size_t i = 0, run_start = 0; i < events_.size(); ++i) {
    const StoryEvent& event = events_[i];
    const auto is_in_run = [&](size_t at) { return events_[at].is_access && events_[at].thread == event.thread; };
    if (i == 0 || !is_in_run(i - 1)) run_start = i;
    size_t run_end = i;
    while (run_end < events_.size() && is_in_run(run_end)) ++run_end;
    if (i == run_start + kFirstAccesses && run_end > i + kLastAccesses + 1) {
      text += fmt::format("\t({} more accesses)\n", run_end - kLastAccesses - i);
      i = run_end - kLastAccesses - 1;
      continue;
    }
    text += fmt::format("{}\t{}\t{}\t{}\n", stats::escape_for_terminal(event.thread),
                        stats::escape_for_terminal(event.what), event.place, event.program_place);
  }
  return text;
}

}  // namespace peep::vm::explore
