#include "vm/instruments/profiles/locks.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

#include "gc/fates.h"
#include "vm/instruments/profiles/concurrent_locks.h"
#include "vm/instruments/profiles/site_table.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/thread_objects.h"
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

// A hold or a wait that is under way.
struct Spell {
  LockRows::Entry* row = nullptr;
  int64_t since_nanos = 0;

  int64_t nanos() const { return monotonic_nanos() - since_nanos; }
};

struct Hold : Spell {
  uint64_t depth = 0;
  std::optional<std::string> holder;  // for a lock that records no owner
};
using Holds = std::map<HoldKey, Hold>;

struct Locks {
  Holds holds;
  // Semaphores that have got more permits back than were taken, and which nobody holds.
  std::set<HoldKey> signals;
  // By thread, and whether it is for a monitor: a thread that parks for a lock can meet one on its way.
  std::map<std::pair<uint64_t, bool>, Spell> waits;
  std::unordered_map<PlaceId, uint32_t> named_waits;
};

constinit SiteTable lock_rows;

bool is_reentrant(LockKind kind) { return kind <= LockKind::shared; }

const Actor& own_actor(LockKind kind) { return kind == LockKind::monitor ? current_actor() : library_actor(); }

HoldKey own_hold(Object* lock, LockKind kind) { return {gc::ref_of(lock), kind, own_actor(kind).serial}; }

std::pair<uint64_t, bool> own_wait(LockKind kind) { return {own_actor(kind).serial, kind == LockKind::monitor}; }

std::string label_of(const Actor& actor) {
  std::string name = name_of(actor);
  if (!name.empty() || !actor.is_virtual) return name;
  return "virtual thread " + std::to_string(actor.java_object()->get(thread_id));
}

// The oldest thread's, or the end.
Holds::iterator any_hold(Object* lock, LockKind kind) {
  auto& holds = lasting<Locks>().holds;
  const auto found = holds.lower_bound({gc::ref_of(lock), kind, 0});
  return found != holds.end() && found->first.lock == gc::ref_of(lock) && found->first.kind == kind ? found
                                                                                                    : holds.end();
}

// Users know a ReentrantLock, and not the ReentrantLock$NonfairSync that does its work.
NameId lock_name(const Class& cls, LockKind kind) {
  std::string name = stable_name(cls);
  const bool is_inner = kind == LockKind::semaphore || kind == LockKind::latch ||
                        (kind != LockKind::monitor && landmarks::is_in_locks_package(cls));
  if (is_inner) name = name.substr(0, name.find('$'));
  return name_id(kind == LockKind::shared || kind == LockKind::stamped_read ? name + "$ReadLock" : name);
}

LockRows::Entry* acquisition_row(const Class& cls, LockKind kind) {
  const PlaceId place = current_place();
  const auto detail = static_cast<uint32_t>(kind);
  if (auto* known = lock_rows.find<LockRows::Entry*>(&cls, place, detail)) return known;
  auto& rows = lasting<LockRows>();
  return lock_rows.insert(&cls, place, detail, &rows.at(rows.number_of({place, lock_name(cls, kind), kind})));
}

Holds::iterator end_hold(Holds::iterator held) {
  held->second.row->value.held_nanos += held->second.nanos();
  return lasting<Locks>().holds.erase(held);
}

void follow_locks(const gc::Fates& fates) {
  auto& holds = lasting<Locks>().holds;
  for (auto held = holds.lower_bound({fates.collected().begin, LockKind::monitor, 0}); held != holds.end();) {
    held->first.lock = fates.destination(held->first.lock);
    held = held->first.lock == Ref::null ? end_hold(held) : std::next(held);
  }
  auto& signals = lasting<Locks>().signals;
  for (auto signal = signals.lower_bound({fates.collected().begin, LockKind::monitor, 0}); signal != signals.end();) {
    signal->lock = fates.destination(signal->lock);
    signal = signal->lock == Ref::null ? signals.erase(signal) : std::next(signal);
  }
}

}  // namespace

std::string_view name_of(LockKind kind) {
  constexpr std::string_view kNames[] = {"monitor", "lock",      "lock",  "stamped",
                                         "stamped", "semaphore", "latch", "synchronizer"};
  return kNames[static_cast<size_t>(kind)];
}

const Actor& library_actor() {
  return current_thread->current_object == current_thread->object ? *current_thread : current_actor();
}

void note_locked(Object* lock, LockKind kind, uint32_t depth) {
  if (!is_reentrant(kind)) ++acquisition_row(lock->cls(), kind)->value.acquisitions;
  if (depth == 0 || (kind == LockKind::semaphore && lasting<Locks>().signals.contains({gc::ref_of(lock), kind, 0})))
    return;
  Hold& hold = lasting<Locks>().holds[own_hold(lock, kind)];
  hold.depth += depth;
  if (hold.row != nullptr) return;
  hold.row = acquisition_row(lock->cls(), kind);
  if (is_reentrant(kind)) ++hold.row->value.acquisitions;
  hold.since_nanos = monotonic_nanos();
  if (kind >= LockKind::shared) hold.holder = label_of(own_actor(kind));
}

void note_unlocked(Object* lock, LockKind kind, uint32_t depth) {
  auto& holds = lasting<Locks>().holds;
  // A permit, a stamp or a home-made mutex may be released by a thread that did not take it.
  const bool is_anyones = kind != LockKind::monitor && kind != LockKind::shared;
  for (auto held = holds.find(own_hold(lock, kind)); depth != 0; held = holds.end()) {
    if (held == holds.end() && is_anyones) held = any_hold(lock, kind);
    if (held == holds.end()) {
      if (kind == LockKind::semaphore) lasting<Locks>().signals.insert({gc::ref_of(lock), kind, 0});
      return;
    }
    const uint64_t released = std::min<uint64_t>(depth, held->second.depth);
    depth -= released;
    if ((held->second.depth -= released) == 0) end_hold(held);
  }
}

bool is_held_as(Object* lock, LockKind kind) { return any_hold(lock, kind) != lasting<Locks>().holds.end(); }

// Only the names that a row has are kept, since there can be millions of threads.
void begin_wait(Object* lock, LockKind kind, LockKind held, const Actor* owner) {
  auto& locks = lasting<Locks>();
  const auto hold = any_hold(lock, held);
  const bool is_known = hold != locks.holds.end();
  LockKey key{current_place(), lock_name(lock->cls(), kind), kind};
  if (is_known) key.holder_place = hold->second.row->key.place;
  auto& rows = lasting<LockRows>();
  uint32_t& named = locks.named_waits[key.place];
  if (named < kMaxNamedWaitsPerPlace) {
    key.waiter = name_id(label_of(own_actor(kind)));
    if (owner != nullptr) key.holder = name_id(label_of(*owner));
    if (owner == nullptr && is_known && hold->second.holder) key.holder = name_id(*hold->second.holder);
    if (!rows.contains(key)) ++named;
  } else {
    key.waiter = key.holder = name_id("(other threads)");
  }
  LockRows::Entry& row = rows.at(rows.number_of(key));
  ++row.value.blocked;
  locks.waits[own_wait(kind)] = {&row, monotonic_nanos()};
}

void end_wait(LockKind kind) {
  if (const auto wait = lasting<Locks>().waits.extract(own_wait(kind)))
    wait.mapped().row->value.waited_nanos += wait.mapped().nanos();
}

void watch_locks() {
  events::locked.listen([](Object* lock, uint32_t times) {
    end_wait(LockKind::monitor);
    note_locked(lock, LockKind::monitor, times);
  });
  events::unlocking.listen([](Object* lock, uint32_t times) { note_unlocked(lock, LockKind::monitor, times); });
  events::lock_contended.listen(
      [](Object* lock, const Actor& owner) { begin_wait(lock, LockKind::monitor, LockKind::monitor, &owner); });
  events::objects_moving.listen(follow_locks);
  watch_concurrent_locks();
}

LockRows locks_so_far() {
  LockRows rows = lasting<LockRows>();
  for (const auto& [key, hold] : lasting<Locks>().holds) rows[hold.row->key].held_nanos += hold.nanos();
  for (const auto& [key, wait] : lasting<Locks>().waits) rows[wait.row->key].waited_nanos += wait.nanos();
  return rows;
}

}  // namespace peep::vm
