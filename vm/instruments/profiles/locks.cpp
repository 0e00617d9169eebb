#include "vm/instruments/profiles/locks.h"

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "gc/fates.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/instruments/profiles/site_table.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/thread_objects.h"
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
  std::optional<std::string> reader;  // a shared lock records no owner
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

// Whom java.util.concurrent takes the running thread for. JDK 21 has a virtual thread pass for its carrier at times.
const Actor& library_actor() {
  return current_thread->current_object == current_thread->object ? *current_thread : current_actor();
}

const Actor& own_actor(LockKind kind) { return kind == LockKind::monitor ? current_actor() : library_actor(); }

HoldKey own_hold(Object* lock, LockKind kind) { return {gc::ref_of(lock), kind, own_actor(kind).serial}; }

std::string label_of(const Actor& actor) {
  std::string name = name_of(actor);
  if (!name.empty() || !actor.is_virtual) return name;
  return "virtual thread " + std::to_string(actor.java_object()->get(thread_id));
}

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

// Only the names that a row has are kept, since there can be millions of threads.
void count_blocked_entry(Object* lock, LockKind kind, const std::optional<std::string>& holder, const Hold* hold) {
  LockKey key{current_place(),
              lock_name(lock->cls(), kind),
              kind,
              LockKey::kNone,
              LockKey::kNone,
              hold != nullptr ? hold->row->key.place : LockKey::kNone};
  auto& rows = lasting<LockRows>();
  uint32_t& named = lasting<Locks>().named_waits[key.place];
  if (named < kMaxNamedWaitsPerPlace) {
    key.waiter = name_id(label_of(own_actor(kind)));
    if (holder) key.holder = name_id(*holder);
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
  if (kind == LockKind::shared) hold.reader = label_of(own_actor(kind));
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
  count_blocked_entry(lock, LockKind::monitor, label_of(holder), any_hold(lock, LockKind::monitor));
}

void note_parking() {
  const Actor& actor = library_actor();
  if (!lasting<Locks>().queueing.contains(actor.serial)) return;
  // Beneath LockSupport.park: the queue's own method, and then one that says which kind is wanted.
  CallStack calls(frames_of(current_actor()));
  while (calls != CallStack::end() && !landmarks::parks_any_thread(*(*calls).method)) ++calls;
  if (calls != CallStack::end()) ++calls;
  if (!(calls != CallStack::end()) || !landmarks::is_queueing_method(*(*calls).method)) return;
  lasting<Locks>().queueing.erase(actor.serial);
  ++calls;
  const bool is_shared = calls != CallStack::end() && landmarks::wants_shared_lock(*(*calls).method);
  const LockKind kind = is_shared ? LockKind::shared : LockKind::exclusive;

  Object* lock = actor.java_object()->get(park_blocker);
  if (Object* owner = lock->get(synchronizer_owner)) {
    const Actor* holder = actor_of(owner);
    count_blocked_entry(lock, kind, holder != nullptr ? std::optional(label_of(*holder)) : std::nullopt,
                        any_hold(lock, LockKind::exclusive));
  } else if (landmarks::is_in_locks_package(lock->cls())) {
    // Not so a latch or a semaphore, which queue in the same way.
    const Hold* reading = any_hold(lock, LockKind::shared);
    count_blocked_entry(lock, kind, reading != nullptr ? reading->reader : std::nullopt, reading);
  }
}

// That is how a virtual thread parks, unless it is pinned.
void note_unmounting(const FrameRange& /*frames*/) {
  if (current_actor().monitor == nullptr) note_parking();
}

}  // namespace

void watch_locks() {
  events::locked.listen([](Object* lock, uint32_t times) { note_locked(lock, LockKind::monitor, times); });
  events::unlocking.listen([](Object* lock, uint32_t times) { note_unlocked(lock, LockKind::monitor, times); });
  events::lock_contended.listen(note_blocked);
  events::parking.listen(note_parking);
  events::unmounting.listen(note_unmounting);
  events::objects_moving.listen(follow_locks);
  probe_concurrent_locks();
}

void note_lock_probe(LockProbe probe, Slot lock, Slot value) {
  auto& locks = lasting<Locks>();
  switch (probe) {
    case LockProbe::owner_change:
      return (value.as<Ref>() != Ref::null ? note_locked : note_unlocked)(lock.as<Object*>(), LockKind::exclusive, 1);
    case LockProbe::queueing:
      locks.queueing.insert(library_actor().serial);
      return;
    case LockProbe::queueing_over:
      locks.queueing.erase(library_actor().serial);
      return;
    case LockProbe::read_attempt:
      locks.read_attempts[library_actor().serial] = lock.as<Ref>();
      return;
    case LockProbe::read_result: {
      const auto attempt = locks.read_attempts.extract(library_actor().serial);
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
