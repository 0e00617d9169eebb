// Which profiles are on.
//
// No profile allocates on the Java heap, changes a frame's size or touches the time slice, so none changes a count.
#pragma once

#include <string_view>

namespace peep::vm {

struct Origin;
struct Thread;

// Chosen at the start, and never changed.
struct Profiling {
  bool allocations = false;
  bool lifetimes = false;
  bool bytecodes = false;
  bool throws = false;
  bool locks = false;
  bool time = false;

  // The rest is for `peep test`.
  // A stack is then its innermost method, on top of the static initialiser that it runs for, if any.
  bool has_flat_stacks = false;
  // The work of such a class counts as linkage.
  bool (*is_scaffolding)(std::string_view class_name, const Origin& origin) = nullptr;
  // What such a thread does with no caller in focus is charged to kStartedThreads.
  bool (*is_charged)(const Thread& thread) = nullptr;
};
inline Profiling profiling;

// From the options. Both throw std::runtime_error: the first for a wrong call, the second for a file.
void choose_profiles();
void start_profiles();

}  // namespace peep::vm
