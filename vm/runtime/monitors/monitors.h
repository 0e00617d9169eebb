// Locks of Java objects.
//
// An uncontended lock is an entry in the pending cache, which holds only locks of the running thread. A lock gets
// a real Monitor on contention, on wait, when the cache is full, or when its thread is switched out; the monitor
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
  Thread* owner = nullptr;
  uint32_t depth = 0;
  uint32_t users = 0;   // threads whose `monitor` is this
  Ref key = Ref::null;  // in the table, which lags behind `object` during a collection
  size_t young_index = SIZE_MAX;
  std::list<Thread*> entering;
  std::list<Thread*> waiting;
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

// These two may only mark the thread as blocked (see scheduler.h). try_enter then returns false, and will succeed when
// the thread next runs; after a wait, the thread holds the lock again by then.
bool try_enter(Object* object);
void begin_wait(Object* object, int64_t millis);

// Returns once the lock is held. Objects can move meanwhile.
void monitor_enter(Object* object);
// Returns false if the running thread does not hold the lock.
bool monitor_exit(Object* object);

void notify(Object* object, bool all);
bool holds_lock(Object* object);

// For a thread that ends while native code still holds locks.
void release_all_locks();

// Before the running thread is switched out.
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
