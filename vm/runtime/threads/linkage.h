// Linkage: loading, linking and initialising. It depends on where files lie and on what ran earlier, so counts of the
// program's own work leave it out. Stack::linkage_frames says when such a job is under way.
#pragma once

namespace peep::vm {

// For the running thread's innermost frame.
void begin_linkage();
void end_linkage();

// The same for a C++ scope.
class Linkage {
 public:
  Linkage() { begin_linkage(); }
  ~Linkage() { end_linkage(); }
  Linkage(const Linkage&) = delete;
  Linkage& operator=(const Linkage&) = delete;
};

}  // namespace peep::vm
