// Who waits for whom: through monitors, java.util.concurrent's exclusive locks, and class initialisation.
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

using Cycle = std::vector<const Actor*>;
// The cycles among the threads whose waits count.
std::vector<Cycle> find_cycles(const std::function<bool(const Actor&)>& counts);

}  // namespace peep::vm
