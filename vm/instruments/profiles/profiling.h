// Which instruments are on. The hooks all over the VM test these, and cost nothing more while they are off.
//
// No instrument allocates on the Java heap, changes a frame's size or touches the time slice, so none changes a count.
#pragma once

#include <cstddef>
#include <span>

namespace peep::vm {

struct Class;

struct Profiling {
  // Chosen at the start, and never changed.
  bool allocations = false;
  bool bytecodes = false;
  bool throws = false;
  bool locks = false;
  bool time = false;

  // The profile, the trace and the monitor's views each count as one.
  int allocation_watchers = 0;
  int time_watchers = 0;
  int open_views = 0;
  size_t open_regions = 0;

  bool watches_slices() const { return time_watchers != 0 || open_views != 0 || open_regions != 0; }
};
[[gnu::visibility("hidden")]] inline Profiling profiling;

// From the options. Both throw std::runtime_error: the first for a wrong call, the second for a file.
void choose_profiles();
void start_profiles();

void note_slice_start();
void note_slice_end();

// These classes are about to be freed.
void note_unloading(std::span<Class* const> classes);

}  // namespace peep::vm
