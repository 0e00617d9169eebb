// Loading, linking and initialising depend on where files lie and on what ran earlier, so regions and profiles count
// them apart. Thread::linking_frames has an entry for each such job that is under way, which is the index of the frame
// that it is for.
#pragma once

#include "vm/runtime/threads/thread.h"

namespace peep::vm {

// For the running thread's innermost frame.
void begin_linking();
void end_linking();

inline bool is_linking_here(const Thread& thread) {
  return !thread.linking_frames.empty() && thread.stack.get() + thread.linking_frames.back() == thread.fp;
}

// Whether all that this method of the JDK does is such a job. Its code begins and ends one, and is never inlined.
bool is_linking_method(const Method& method);

// The same for a C++ scope.
class Linking {
 public:
  Linking() { begin_linking(); }
  ~Linking() { end_linking(); }
  Linking(const Linking&) = delete;
  Linking& operator=(const Linking&) = delete;
};

}  // namespace peep::vm
