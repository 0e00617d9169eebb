#include "vm/instruments/profiles/locks.h"

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "gc/fates.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/instruments/profiles/site_table.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/threads/wait_graph.h"
#include "vm/runtime/events.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm {
namespace {

constexpr uint32_t kMaxNamedWaitsPerPlace = 100;

// References here are weak, so that watching keeps nothing alive. A collection keeps their order, so it can change
// them in place.
struct HoldKey {
  mutable Ref lock;
  LockKind kind;
  uint64_t thread;
  auto operator<=>(const HoldKey&) const = default;  // NOLINT(modernize-use-nullptr): a false finding
};

struct Hold {
  uint32_t depth = 0;
  NameId reader = LockKey::kNone;  // a shared lock records no owner
  int64_t since_nanos = 0;
  LockRows::Entry* row = nullptr;
};

struct Locks {
  std::map<HoldKey, Hold> holds;
  // These two are by thread.
  std::unordered_map<uint64_t, Ref> read_attempts;
  std::unordered_set<uint64_t> queueing;  // it has not parked for its lock yet
  std::unordered_map<PlaceId, uint32_t> named_waits;
};

constinit SiteTable lock_rows;

HoldKey own_hold(Object* lock, LockKind kind) { return {gc::ref_of(lock), kind, current_thread->serial}; }

// The oldest thread's, or null.
const Hold* any_hold(Object* lock, LockKind kind) {
  const auto& holds = lasting<Locks>().holds;
  const auto found = holds.lower_bound({gc::ref_of(lock), kind, 0});
  return found != holds.end() && found->first.lock == gc::ref_of(lock) && found->first.kind == kind ? &found->second
                                                                                                    : nullptr;
}

// Users know a ReentrantLock, and not the ReentrantLock$NonfairSync that does its work.
NameId lock_name(const Class& cls, LockKind kind) {
  std::string name = stable_name(cls);
  if (kind != LockKind::monitor && landmarks::is_in_locks_package(cls)) name = name.substr(0, name.find('$'));
  return name_id(kind == LockKind::shared ? name + "$ReadLock" : name);
}

LockRows::Entry* acquisition_row(const Class& cls, LockKind kind) {
  const PlaceId place = current_place();
  const auto detail = static_cast<uint32_t>(kind);
  if (auto* known = lock_rows.find<LockRows::Entry*>(&cls, place, detail)) return known;
  auto& rows = lasting<LockRows>();
  return lock_rows.insert(&cls, place, detail, &rows.at(rows.number_of({place, lock_name(cls, kind), kind})));
}

void end_hold(const Hold& hold) { hold.row->value.held_nanos += monotonic_nanos() - hold.since_nanos; }

void count_blocked_entry(Object* lock, LockKind kind, NameId holder, const Hold* hold) {
  LockKey key{current_place(),
              lock_name(lock->cls(), kind),
              kind,
              LockKey::kNone,
              LockKey::kNone,
              hold != nullptr ? hold->row->key.place : LockKey::kNone};
  auto& rows = lasting<LockRows>();
  uint32_t& named = lasting<Locks>().named_waits[key.place];
  if (named < kMaxNamedWaitsPerPlace) {
    key.waiter = name_id(name_of(*current_thread));
    key.holder = holder;
    if (!rows.contains(key)) ++named;
  } else {
    key.waiter = key.holder = name_id("(other threads)");
  }
  ++rows[key].blocked;
}

void follow_locks(const gc::Fates& fates) {
  auto& locks = lasting<Locks>();
  for (auto& [thread, lock] : locks.read_attempts) lock = fates.destination(lock);
  for (auto held = locks.holds.lower_bound({fates.collected().begin, LockKind::monitor, 0});
       held != locks.holds.end();) {
    held->first.lock = fates.destination(held->first.lock);
    if (held->first.lock == Ref::null) end_hold(held->second);
    held = held->first.lock == Ref::null ? locks.holds.erase(held) : std::next(held);
  }
}

void note_locked(Object* lock, LockKind kind, uint32_t times = 1) {
  Hold& hold = lasting<Locks>().holds[own_hold(lock, kind)];
  hold.depth += times;
  if (hold.row != nullptr) return;
  hold.row = acquisition_row(lock->cls(), kind);
  ++hold.row->value.acquisitions;
  hold.since_nanos = monotonic_nanos();
  if (kind == LockKind::shared) hold.reader = name_id(name_of(*current_thread));
}

void note_unlocked(Object* lock, LockKind kind, uint32_t times = 1) {
  auto& holds = lasting<Locks>().holds;
  auto held = holds.find(own_hold(lock, kind));
  // A home-made mutex may be released by a thread that did not take it.
  if (held == holds.end() && kind == LockKind::exclusive && any_hold(lock, kind) != nullptr) {
    held = holds.lower_bound({gc::ref_of(lock), kind, 0});
  }
  if (held == holds.end() || (held->second.depth -= times) != 0) return;
  end_hold(held->second);
  holds.erase(held);
}

void note_blocked(Object* lock, const Actor& holder) {
  count_blocked_entry(lock, LockKind::monitor, name_id(name_of(holder)), any_hold(lock, LockKind::monitor));
}

void note_parking() {
  CallStack calls(current_thread->stack);
  // Beneath Unsafe.park and LockSupport.park: the queue's own method, and then one that says which kind is wanted.
  for (int skipped = 0; skipped < 2 && calls != CallStack::end(); ++skipped) ++calls;
  if (!(calls != CallStack::end()) || !landmarks::is_queueing_method(*(*calls).method)) return;
  if (lasting<Locks>().queueing.erase(current_thread->serial) == 0) return;
  ++calls;
  const bool is_shared = calls != CallStack::end() && landmarks::wants_shared_lock(*(*calls).method);
  const LockKind kind = is_shared ? LockKind::shared : LockKind::exclusive;

  Object* lock = current_thread->java_object()->get(park_blocker);
  if (Object* owner = lock->get(synchronizer_owner)) {
    const Thread* holder = thread_of(owner);
    count_blocked_entry(lock, kind, holder != nullptr ? name_id(name_of(*holder)) : LockKey::kNone,
                        any_hold(lock, LockKind::exclusive));
  } else if (landmarks::is_in_locks_package(lock->cls())) {
    // Not so a latch or a semaphore, which queue in the same way.
    const Hold* reading = any_hold(lock, LockKind::shared);
    count_blocked_entry(lock, kind, reading != nullptr ? reading->reader : LockKey::kNone, reading);
  }
}

}  // namespace

void watch_locks() {
  events::locked.listen([](Object* lock, uint32_t times) { note_locked(lock, LockKind::monitor, times); });
  events::unlocking.listen([](Object* lock, uint32_t times) { note_unlocked(lock, LockKind::monitor, times); });
  events::lock_contended.listen(note_blocked);
  events::parking.listen(note_parking);
  events::objects_moving.listen(follow_locks);
  probe_concurrent_locks();
}

void note_lock_probe(LockProbe probe, Slot lock, Slot value) {
  auto& locks = lasting<Locks>();
  switch (probe) {
    case LockProbe::owner_change:
      return (value.as<Ref>() != Ref::null ? note_locked : note_unlocked)(lock.as<Object*>(), LockKind::exclusive, 1);
    case LockProbe::queueing:
      locks.queueing.insert(current_thread->serial);
      return;
    case LockProbe::read_attempt:
      locks.read_attempts[current_thread->serial] = lock.as<Ref>();
      return;
    case LockProbe::read_result: {
      const auto attempt = locks.read_attempts.extract(current_thread->serial);
      if (attempt && attempt.mapped() != Ref::null && value.as<int32_t>() > 0) {
        note_locked(object_at(attempt.mapped()), LockKind::shared);
      }
      return;
    }
    case LockProbe::read_release:
      return note_unlocked(lock.as<Object*>(), LockKind::shared);
  }
}

void finish_locks() {
  for (const auto& [key, hold] : std::exchange(lasting<Locks>().holds, {})) end_hold(hold);
}

}  // namespace peep::vm
