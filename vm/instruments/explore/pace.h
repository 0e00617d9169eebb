// Steps, and the program's clock, which follows them.
#pragma once

#include <cstdint>

namespace peep::vm::explore {

struct Pace {
  uint64_t next_tick = 0;      // in steps
  bool has_progressed = true;  // since the last tick, some thread has done more than look at the same things again
  bool has_read_clock = false;
  // These two since the step limit last moved.
  bool has_found_site = false;
  uint64_t idles = 0;
};
extern Pace pace __attribute__((visibility("hidden")));

// Begins counting afresh.
void restart_pace();

// For when the steps have reached `next_tick`. Moves the clock, wakes sleepers, and ends a run that is past its limit.
void tick();

// Nanoseconds until one of the program's threads is due to wake, or kForever.
int64_t time_to_next_wake();
// Whether that wake ends a sleep with which a thread may be waiting for others, and no timeout is near.
bool is_hopeful_sleep_due();
// Whether it ends a sleep in a thread that is no daemon, and so is more likely a pause in work than a timer's tick.
bool is_nap_due();
// Whether it ends a timeout that is the program's own, and not the one that JUnit has set on the test.
bool is_own_timeout_due();
// Moves the clock to the next wake, and on to any other deadline that no real timer would tell apart from it.
void skip_to_next_wake();

}  // namespace peep::vm::explore
