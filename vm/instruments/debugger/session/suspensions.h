#pragma once

#include <unordered_map>

#include "vm/instruments/debugger/wire/protocol.h"

namespace peep::vm::debugger {

// JDWP's counts for each thread, and whether they hold the VM. To let some threads run while another is suspended
// would change the schedule, so the VM runs or stands as a whole.
class Suspensions {
 public:
  bool holds_vm() const { return holds_vm_; }
  int32_t count_of(Id thread) const;

  // For a command, or for an event of this thread's.
  void suspend_all(Id stopped = 0);
  void suspend(Id thread, bool has_stopped = false);

  // The VM goes on when the thread that has stopped it is resumed, or one that is to step, or the last of all.
  void resume_all();
  void resume(Id thread, bool is_stepping);

 private:
  void review();

  int32_t common_count_ = 0;
  std::unordered_map<Id, int32_t> own_counts_;  // in place of that
  Id stopped_ = 0;
  Id frozen_ = 0;  // the last that was suspended by name
  bool holds_vm_ = false, has_warned_ = false;
};

}  // namespace peep::vm::debugger
