// What java.util.concurrent's locks do, as seen by the instructions of lock_instructions.cpp.
#pragma once

#include <cstdint>

#include "vm/runtime/objects/slot.h"

namespace peep::vm {

struct Method;

void watch_concurrent_locks();

// Whether a thread queues in it, having failed to get a lock at once.
bool is_lock_queue(const Method& method);

// An attempt keeps its lock for the result that follows it, by when the method may have dropped its receiver.
enum class LockProbe : uint8_t {
  owner_change,
  queueing,
  queueing_over,
  attempt,
  read_result,
  gate_result,
  drain_result,
  read_release,
  permit_release,
  stamped_change,
  stamped_changed,
};
void note_lock_probe(LockProbe probe, Slot lock, Slot value);
void probe_concurrent_locks();

}  // namespace peep::vm
