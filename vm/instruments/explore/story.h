// The story of a run that is told. A long one keeps its start, its end and what surrounds each deviation. Telling only
// looks, so the run is the one that a replay makes.
#pragma once

#include <string>
#include <vector>

#include "vm/instruments/explore/points.h"
#include "vm/instruments/explore/run.h"
#include "vm/instruments/races/races.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm::explore {

// These two are for a run that is outlined too.
void note_deviation();
bool is_worth_telling();

void begin_story();

// Of the running thread.
void tell_step(const Point& point, bool is_switched_out, bool is_spinning);
void tell_stop();
void tell_switch(const Runner& next, bool is_slice_over);
// Of the virtual thread that it is about to mount, or has unmounted, or has run to its end.
void tell_mount();
void tell_unmount(const Actor& actor);
void tell_virtual_end();
void tell_collection(const Point& point);
void tell_notify(const Actor& waiter, size_t count);
void tell_stall(int64_t nanos);
// With what it waits on, or null for a park.
void tell_spurious_wake(Object* awaited);
void tell_stale_read(const Variable& variable, Slot value, const std::string& last_writer, bool is_kept);

// Each of these is the last event. `trace` is where it happened, innermost first.
void tell_ending(const std::string& what, const std::vector<Position>& trace);
void tell_race(const races::Race& race);
void tell_test_failure(Object* failure);
void tell_exit(int status);

std::string story();

}  // namespace peep::vm::explore
