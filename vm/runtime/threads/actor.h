#pragma once

#include <cstdint>
#include <list>

#include "vm/runtime/objects/object.h"

namespace peep::vm {

struct Monitor;
struct Thread;

// Whom Java code runs as, and so who owns its locks: a platform thread, or a virtual one.
struct Actor {
  Ref object = Ref::null;  // the java.lang.Thread
  uint32_t monitors_owned = 0;
  uint64_t serial = 0;  // in order of starting, from 1
  // The thread whose stack has its frames. A platform thread carries itself, and an unmounted one has none.
  Thread* carrier = nullptr;

  // The rest is the monitors'.
  Monitor* monitor = nullptr;          // being entered or waited on
  std::list<Actor*>* queue = nullptr;  // of that monitor's
  std::list<Actor*>::iterator place_in_queue;
  uint32_t saved_depth = 0;     // how many times to lock it
  bool is_in_wait : 1 = false;  // until it has the lock again
  bool was_notified : 1 = false;
  bool blocked_on_entry : 1 = false;  // this entry has been counted as contended
  bool lost_race : 1 = false;         // it was woken to enter, and found the monitor taken again
  bool awaits_unmounted : 1 = false;  // it leaves its carrier free meanwhile

  bool is_virtual = false;

  Object* java_object() const { return object_at(object); }
};

uint64_t next_actor_serial();

}  // namespace peep::vm
