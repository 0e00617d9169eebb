// Acquisitions, blocked entries, and the time held and waited, by place and class. Taking a reentrant lock that the
// thread holds already is no acquisition.
#pragma once

#include <cstdint>
#include <string_view>

#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/profiles/places.h"

namespace peep::vm {

// The reentrant ones come first. The last is any other that threads queue for.
enum class LockKind : uint32_t {
  monitor,
  exclusive,
  shared,
  stamped_write,
  stamped_read,
  semaphore,
  latch,
  synchronizer
};
// As a report has it.
std::string_view name_of(LockKind kind);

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
  int64_t waited_nanos = 0;
};
using LockRows = Numbering<LockKey, LockCounts>;

// Comes before the first translation.
void watch_locks();

// With the time of the holds and waits that are not over.
LockRows locks_so_far();

// For the kinds of lock to say what the running thread does. An acquisition of several permits has that depth.
void note_locked(Object* lock, LockKind kind, uint32_t depth = 1);
void note_unlocked(Object* lock, LockKind kind, uint32_t depth = 1);
// It waits for `owner`, or with null for whoever holds the lock as `held`.
void begin_wait(Object* lock, LockKind kind, LockKind held, const Actor* owner);
void end_wait(LockKind kind);
bool is_held_as(Object* lock, LockKind kind);

// Whom java.util.concurrent takes the running thread for. JDK 21 has a virtual thread pass for its carrier at times.
const Actor& library_actor();

}  // namespace peep::vm
