#include "vm/instruments/profiles/concurrent_locks.h"

#include <unordered_map>
#include <unordered_set>

#include "gc/fates.h"
#include "vm/instruments/profiles/locks.h"
#include "vm/jdk/common/gates.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/jdk/common/threads/wait_graph.h"
#include "vm/runtime/events.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm {
namespace {

using landmarks::Gate;

struct LockAttempt {
  Ref lock;  // weak
  int32_t permits = 0;
  landmarks::StampedHolders holders{};
};

// Both are by thread.
struct ConcurrentLocks {
  std::unordered_map<uint64_t, LockAttempt> attempts;
  std::unordered_set<uint64_t> queueing;  // it has not parked for its lock yet
};

void begin_queued_wait(Object* lock, CallStack calls) {
  const Method& queue = *(*calls).method;
  switch (landmarks::gate_of(lock->cls())) {
    case Gate::semaphore:
      return begin_wait(lock, LockKind::semaphore, LockKind::semaphore, nullptr);
    case Gate::latch:
      return begin_wait(lock, LockKind::latch, LockKind::latch, nullptr);
    case Gate::stamped:
      return begin_wait(
          lock, landmarks::queues_to_read_stamped(queue) ? LockKind::stamped_read : LockKind::stamped_write,
          is_held_as(lock, LockKind::stamped_write) ? LockKind::stamped_write : LockKind::stamped_read, nullptr);
    case Gate::none:
      break;
  }
  // The queue's caller says which kind is wanted.
  ++calls;
  const bool is_shared = calls != CallStack::end() && landmarks::wants_shared_lock(*(*calls).method);
  const LockKind kind = is_shared ? LockKind::shared : LockKind::exclusive;
  if (Object* owner = lock->get(synchronizer_owner))
    return begin_wait(lock, kind, LockKind::exclusive, actor_of(owner));
  begin_wait(lock, landmarks::is_in_locks_package(lock->cls()) ? kind : LockKind::synchronizer, LockKind::shared,
             nullptr);
}

void note_parking() {
  const Actor& actor = library_actor();
  auto& queueing = lasting<ConcurrentLocks>().queueing;
  if (!queueing.contains(actor.serial)) return;
  CallStack calls(frames_of(current_actor()));
  while (calls != CallStack::end() && !landmarks::parks_any_thread(*(*calls).method)) ++calls;
  if (calls != CallStack::end()) ++calls;
  if (!(calls != CallStack::end()) || !is_lock_queue(*(*calls).method)) return;
  queueing.erase(actor.serial);
  begin_queued_wait(actor.java_object()->get(park_blocker), calls);
}

void note_change(Object* lock, LockKind kind, int32_t change) {
  if (change != 0) (change > 0 ? note_locked : note_unlocked)(lock, kind, 1);
}

void note_result(LockProbe probe, const LockAttempt& attempt, int32_t result) {
  Object* lock = object_at(attempt.lock);
  if (probe == LockProbe::read_result && result > 0) note_locked(lock, LockKind::shared);
  if (probe == LockProbe::drain_result && result > 0) note_locked(lock, LockKind::semaphore, result);
  if (probe == LockProbe::gate_result && result >= 0) {
    // Nobody holds a latch.
    landmarks::gate_of(lock->cls()) == Gate::latch ? note_locked(lock, LockKind::latch, 0)
                                                   : note_locked(lock, LockKind::semaphore, attempt.permits);
  }
  if (probe == LockProbe::stamped_changed) {
    const landmarks::StampedHolders holders = landmarks::stamped_holders(lock);
    note_change(lock, LockKind::stamped_write, holders.writers - attempt.holders.writers);
    note_change(lock, LockKind::stamped_read, holders.readers - attempt.holders.readers);
  }
}

}  // namespace

bool is_lock_queue(const Method& method) {
  return landmarks::is_queueing_method(method) || landmarks::queues_to_write_stamped(method) ||
         landmarks::queues_to_read_stamped(method);
}

void note_lock_probe(LockProbe probe, Slot lock, Slot value) {
  auto& locks = lasting<ConcurrentLocks>();
  const uint64_t thread = library_actor().serial;
  switch (probe) {
    case LockProbe::owner_change:
      return note_change(lock.as<Object*>(), LockKind::exclusive, value.as<Ref>() != Ref::null ? 1 : -1);
    case LockProbe::queueing:
      locks.queueing.insert(thread);
      return;
    case LockProbe::queueing_over:
      locks.queueing.erase(thread);
      return end_wait(LockKind::exclusive);
    case LockProbe::attempt:
      locks.attempts[thread] = {lock.as<Ref>(), value.as<int32_t>()};
      return;
    case LockProbe::stamped_change:
      locks.attempts[thread] = {lock.as<Ref>(), 0, landmarks::stamped_holders(lock.as<Object*>())};
      return;
    case LockProbe::read_release:
      return note_unlocked(lock.as<Object*>(), LockKind::shared);
    case LockProbe::permit_release:
      return note_unlocked(lock.as<Object*>(), LockKind::semaphore, value.as<int32_t>());
    default:
      const auto attempt = locks.attempts.extract(thread);
      if (attempt && attempt.mapped().lock != Ref::null) note_result(probe, attempt.mapped(), value.as<int32_t>());
  }
}

void watch_concurrent_locks() {
  events::parking.listen(note_parking);
  // That is how a virtual thread parks, unless it is pinned.
  events::unmounting.listen([](const FrameRange& /*frames*/) {
    if (current_actor().monitor == nullptr) note_parking();
  });
  events::objects_moving.listen([](const gc::Fates& fates) {
    for (auto& [thread, attempt] : lasting<ConcurrentLocks>().attempts) attempt.lock = fates.destination(attempt.lock);
  });
  probe_concurrent_locks();
}

}  // namespace peep::vm
