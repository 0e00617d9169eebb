// Who waits for whom: through monitors, java.util.concurrent's locks, and class initialisation.
// Nothing here loads a class. A carrier itself waits for nothing: what blocks it is its virtual thread's wait.
#pragma once

#include <functional>
#include <vector>

#include "vm/runtime/library/known.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {

extern const KnownClass synchronizer_class;
extern const KnownField<Object*> synchronizer_owner;
extern const KnownField<Object*> park_blocker;

// Whether it is a platform thread on which a virtual one is mounted.
inline bool is_carrying(const Actor& actor) { return actor.carrier != nullptr && actor.carrier->actor != &actor; }

// What a platform or a virtual thread is doing, mounted or not.
struct Standing {
  Thread::State state = Thread::State::runnable;
  bool has_deadline = false;
  auto operator<=>(const Standing&) const = default;  // NOLINT(modernize-use-nullptr): a false finding
};
Standing standing_of(const Actor& actor);

// The object whose monitor the thread is entering or waiting on, or that it is parked for; or null.
Object* awaited_lock(const Actor& actor);
// The java.lang.Thread that holds that lock, or null.
Object* lock_owner(const Actor& actor);

// The thread that must act before this one can go on, or null. One in Object.wait needs a notification, which any
// thread can give.
const Actor* blocker_of(const Actor& actor);

bool awaits_read_write_lock(const Actor& actor);
// That one, or at a read-write lock the readers that hold it, or the writer that is ahead in its queue. To find readers
// takes a look at every thread.
std::vector<const Actor*> blockers_of(const Actor& actor);

using Cycle = std::vector<const Actor*>;  // each waits for the next
using CountsWait = std::function<bool(const Actor&)>;
// HotSpot knows nothing of read locks, and what answers in its name must not either.
enum class ReadLocks : uint8_t { ignored, followed };
// The cycles among the threads whose waits count. No two have a thread in common.
std::vector<Cycle> find_cycles(const CountsWait& counts, ReadLocks read_locks);
// One that this thread is in or waits for, or none.
Cycle find_cycle_from(const Actor& start, const CountsWait& counts);

}  // namespace peep::vm
