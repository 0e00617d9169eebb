// Which profiles are on.
//
// No profile allocates on the Java heap, changes a frame's size or touches the time slice, so none changes a count.
#pragma once

namespace peep::vm {

// Chosen at the start, and never changed.
struct Profiling {
  bool allocations = false;
  bool bytecodes = false;
  bool throws = false;
  bool locks = false;
  bool time = false;
};
inline Profiling profiling;

// From the options. Both throw std::runtime_error: the first for a wrong call, the second for a file.
void choose_profiles();
void start_profiles();

}  // namespace peep::vm
