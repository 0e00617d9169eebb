// The events of a story, as stats::Topic::story has them. A long turn keeps its first and its last accesses.
#pragma once

#include <string>
#include <vector>

namespace peep::vm::explore {

struct StoryEvent {
  std::string thread{}, what{}, place{}, program_place{};  // the places are escaped already
  bool is_access = false;
  std::string call{};  // into the JDK, if the event is told as a part of that
  bool operator==(const StoryEvent&) const = default;
};

class StoryText {
 public:
  size_t size() const { return events_.size(); }
  // The last event, if it is an access.
  StoryEvent* last_access() { return !events_.empty() && events_.back().is_access ? &events_.back() : nullptr; }

  void add(StoryEvent event);
  // Drops the events from that one on, and adds no more after this one.
  void end_at(size_t size, StoryEvent ending);

  // These are told before the next event.
  uint64_t untold_switches = 0, untold_naps = 0;

  std::string text() const;

 private:
  void add_aside(uint64_t& count, const char* before, const char* one, const char* many);

  std::vector<StoryEvent> events_;
  bool has_ended_ = false;
};

}  // namespace peep::vm::explore
