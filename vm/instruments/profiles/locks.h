// Acquisitions, blocked entries and time held, by place and class. Taking a lock that the thread holds already is no
// acquisition.
#pragma once

#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/profiles/places.h"

namespace peep::vm {

enum class LockKind : uint32_t { monitor, exclusive, shared };

struct LockKey {
  static constexpr uint32_t kNone = UINT32_MAX;

  PlaceId place;
  NameId cls;
  LockKind kind;
  // These are for blocked entries.
  NameId waiter = kNone, holder = kNone;
  PlaceId holder_place = kNone;
  bool operator==(const LockKey&) const = default;
};

struct LockCounts {
  uint64_t acquisitions = 0;
  uint64_t blocked = 0;
  int64_t held_nanos = 0;
};
using LockRows = Numbering<LockKey, LockCounts>;

// Comes before the first translation.
void watch_locks();

// What java.util.concurrent's locks are seen to do, by the instructions of lock_instructions.cpp.
void probe_concurrent_locks();
enum class LockProbe : uint8_t { owner_change, queueing, queueing_over, read_attempt, read_result, read_release };
void note_lock_probe(LockProbe probe, Slot lock, Slot value);

// At exit: counts the time of the locks that are still held.
void finish_locks();

}  // namespace peep::vm
