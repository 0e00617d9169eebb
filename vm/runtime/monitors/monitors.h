// Locks of Java objects.
//
// An uncontended lock is an entry in the pending cache, which holds only locks of the running actor. A lock gets
// a real Monitor on contention, on wait, when the cache is full, or when another actor runs; the monitor
// is freed as soon as nobody owns or awaits it. An object is never in the cache and inflated at once.
#pragma once

#include <cstdint>
#include <functional>
#include <list>

#include "gc/options.h"
#include "vm/runtime/objects/handle.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {

struct Monitor {
  Ref object = Ref::null;
  Actor* owner = nullptr;
  uint32_t depth = 0;
  uint32_t users = 0;   // actors whose `monitor` is this
  Ref key = Ref::null;  // in the table, which lags behind `object` during a collection
  size_t young_index = SIZE_MAX;
  std::list<Actor*> entering;
  std::list<Actor*> entering_unmounted;
  std::list<Actor*> waiting;
  // How often others will yet give way, while it is free, to an unmounted thread that has lost a race for it.
  size_t promised_turns = 0;
};

// A stack, with an entry for each time that a lock was taken.
struct PendingLocks {
  static constexpr uint32_t kCapacity = 8;
  uint32_t count = 0;
  Ref objects[kCapacity] = {};
};
extern PendingLocks pending_locks __attribute__((visibility("hidden")));

inline bool try_fast_enter(Object* object) {
  if ((object->status & Object::kHasMonitor) != 0 || pending_locks.count == PendingLocks::kCapacity) return false;
  pending_locks.objects[pending_locks.count++] = gc::ref_of(object);
  return true;
}

inline bool try_fast_exit(Ref object) {
  if (pending_locks.count == 0 || pending_locks.objects[pending_locks.count - 1] != object) return false;
  --pending_locks.count;
  return true;
}

// Whether a virtual thread may leave its carrier to wait, which takes a caller that keeps nothing in its C++ frames.
enum class Unmounting : uint8_t { forbidden, allowed };

// These two may only mark the thread as blocked (see scheduler.h), or unmount it. try_enter then returns false, and is
// to be called again when the thread next runs; after a wait, the thread holds the lock again by then.
bool try_enter(Object* object, Unmounting unmounting = Unmounting::forbidden);
void begin_wait(Object* object, int64_t millis);
// What the running actor must do first when it is back from either. It may block or unmount again, or raise.
void continue_acquiring(Thread& thread);

// Returns once the lock is held. Objects can move meanwhile.
void monitor_enter(Object* object);
// Returns false if the running thread does not hold the lock.
bool monitor_exit(Object* object);

void notify(Object* object, bool all);
bool holds_lock(Object* object, const Actor& actor = current_actor());
// Once for each time that it took one.
uint32_t locks_held(const Actor& actor = current_actor());

// For a thread that ends while native code still holds locks.
void release_all_locks();

// Before another actor runs.
void inflate_pending_locks();

// Visits the real monitors: all, or those whose objects may be young.
void for_each_monitor(const std::function<void(Monitor&)>& visit, gc::Collection kind = gc::Collection::full);
// After a collection has moved their objects.
void rehash_monitors(gc::Collection kind, Ref first_young);

// Holds a lock for a C++ scope. Null locks nothing.
class ScopedLock {
 public:
  explicit ScopedLock(Object* object) : object_(object) {
    if (object != nullptr) monitor_enter(object);
  }
  ~ScopedLock() {
    if (object_ != nullptr) monitor_exit(object_);
  }

 private:
  Handle object_;
};

}  // namespace peep::vm
