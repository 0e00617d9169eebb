#pragma once

#include "vm/profile/profiling.h"
#include "vm/profile/regions.h"
#include "vm/threads/thread.h"

namespace peep::vm {

// Marks a C++ scope that loads, links or initialises for the running thread's innermost frame. That work depends on
// where files lie and on what ran earlier, so regions and profiles count it apart.
class Linking {
 public:
  Linking() {
    if (profiling.open_regions != 0) settle_regions();
    thread_.linking_frames.push_back(frame_index(thread_, thread_.fp));
  }
  ~Linking() {
    if (profiling.open_regions != 0) settle_regions();
    thread_.linking_frames.pop_back();
  }
  Linking(const Linking&) = delete;
  Linking& operator=(const Linking&) = delete;

  static uint32_t frame_index(const Thread& thread, const Slot* fp) {
    return fp != nullptr ? fp - thread.stack.get() : 0;
  }

 private:
  Thread& thread_ = *current_thread;
};

}  // namespace peep::vm
