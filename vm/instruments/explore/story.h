// The story of a run that is told: see stats::Topic::story. A long one keeps its start, its end and what surrounds each
// deviation. Telling only looks, so the run is the one that a replay makes.
#pragma once

#include <string>
#include <vector>

#include "vm/instruments/explore/points.h"
#include "vm/instruments/explore/run.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm::explore {

void note_deviation();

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
// The last event. `trace` is where it happened, innermost first.
void tell_ending(const std::string& what, const std::vector<Position>& trace);

// A thread's calls, without those that a stack trace leaves out.
std::vector<Position> visible_calls(const Actor& actor);

const std::string& story();

}  // namespace peep::vm::explore
