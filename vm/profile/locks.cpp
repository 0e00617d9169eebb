#include "vm/profile/locks.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "vm/classes/known.h"
#include "vm/heap/fate_watcher.h"
#include "vm/profile/profiling.h"
#include "vm/profile/site_table.h"
#include "vm/threads/environment.h"
#include "vm/threads/lifecycle.h"
#include "vm/threads/wait_graph.h"

namespace peep::vm {
namespace {

constexpr std::string_view kLocksPackage = "java/util/concurrent/locks";
constinit KnownField<Object*> blocker_field{"java/lang/Thread", "parkBlocker"};

struct Hold {
  Ref lock;
  LockKind kind;
  uint32_t depth;
  int64_t since_nanos;
  LockRows::Entry* row;
};

// Its references are weak, so that watching keeps nothing alive.
struct ThreadLocks {
  std::vector<Hold> holds;
  Ref read_attempt = Ref::null;
  bool is_queueing = false;  // for a lock, and has not parked for it yet

  auto find(Ref lock, LockKind kind) {
    return std::find_if(holds.rbegin(), holds.rend(),
                        [&](const Hold& hold) { return hold.lock == lock && hold.kind == kind; });
  }
};
using LocksByThread = std::unordered_map<uint64_t, ThreadLocks>;

constinit SiteTable lock_rows;

ThreadLocks& own_locks() { return lasting<LocksByThread>()[current_thread->serial]; }

// Users know a ReentrantLock, and not the ReentrantLock$NonfairSync that does its work.
NameId lock_name(const Class& cls, LockKind kind) {
  std::string name = stable_name(cls);
  if (kind != LockKind::monitor && cls.package() == kLocksPackage) name = name.substr(0, name.find('$'));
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

// The thread that holds a java.util.concurrent lock: the owner, or else the first of the readers.
const Thread* holder_of(Object* lock) {
  if (Object* owner = lock->get(synchronizer_owner)) return thread_of(owner);
  if (lock->cls().package() != kLocksPackage) return nullptr;
  const Thread* first = nullptr;
  for (const Thread* thread : live_threads()) {
    ThreadLocks& locks = lasting<LocksByThread>()[thread->serial];
    const bool is_reading = locks.find(gc::ref_of(lock), LockKind::shared) != locks.holds.rend();
    if (is_reading && (first == nullptr || thread->serial < first->serial)) first = thread;
  }
  return first;
}

const FateWatcher kFollowLocks([](const gc::Fates& fates) {
  if (!profiling.locks) return;
  auto& all = lasting<LocksByThread>();
  std::erase_if(all, [](const auto& entry) {
    return entry.second.holds.empty() && entry.second.read_attempt == Ref::null && !entry.second.is_queueing;
  });
  for (auto& [serial, locks] : all) {
    locks.read_attempt = fates.destination(locks.read_attempt);
    for (Hold& hold : locks.holds) {
      hold.lock = fates.destination(hold.lock);
      if (hold.lock == Ref::null) end_hold(hold);
    }
    std::erase_if(locks.holds, [](const Hold& hold) { return hold.lock == Ref::null; });
  }
});

}  // namespace

void note_locked(Object* lock, LockKind kind, uint32_t times) {
  ThreadLocks& locks = own_locks();
  if (const auto held = locks.find(gc::ref_of(lock), kind); held != locks.holds.rend()) {
    held->depth += times;
    return;
  }
  LockRows::Entry* row = acquisition_row(lock->cls(), kind);
  ++row->value.acquisitions;
  locks.holds.push_back({gc::ref_of(lock), kind, times, monotonic_nanos(), row});
}

void note_unlocked(Object* lock, LockKind kind, uint32_t times) {
  ThreadLocks& locks = own_locks();
  const auto held = locks.find(gc::ref_of(lock), kind);
  if (held == locks.holds.rend() || (held->depth -= times) != 0) return;
  end_hold(*held);
  locks.holds.erase(std::next(held).base());
}

void note_blocked(Object* lock, LockKind kind, const Thread* holder) {
  LockKey key{current_place(), lock_name(lock->cls(), kind), kind, name_id(name_of(*current_thread))};
  if (holder != nullptr) {
    key.holder = name_id(name_of(*holder));
    for (const Hold& hold : lasting<LocksByThread>()[holder->serial].holds) {
      const bool is_same_lock =
          hold.lock == gc::ref_of(lock) && (hold.kind == LockKind::monitor) == (kind == LockKind::monitor);
      if (is_same_lock) key.holder_place = hold.row->key.place;
    }
  }
  ++lasting<LockRows>()[key].blocked;
}

void note_parking() {
  Object* lock = current_thread->java_object()->get(blocker_field);
  CallStack calls(*current_thread);
  // Above Unsafe.park and LockSupport.park: the queue's own method, and then the one that says which kind is wanted.
  for (int skipped = 0; skipped < 2 && calls != CallStack::end(); ++skipped) ++calls;
  if (lock == nullptr || !(calls != CallStack::end()) || (*calls).method->name != "acquire") return;
  if (!std::exchange(own_locks().is_queueing, false)) return;
  ++calls;
  const bool is_shared = (*calls).method->name.find("Shared") != std::string_view::npos;
  // Latches and semaphores queue in the same way, but nobody holds them.
  const Thread* holder = holder_of(lock);
  if (holder == nullptr && lock->cls().package() != kLocksPackage) return;
  note_blocked(lock, is_shared ? LockKind::shared : LockKind::exclusive, holder);
}

void note_lock_probe(LockProbe probe, Slot lock, Slot value) {
  switch (probe) {
    case LockProbe::owner_change:
      return (value.as<Ref>() != Ref::null ? note_locked : note_unlocked)(lock.as<Object*>(), LockKind::exclusive, 1);
    case LockProbe::queueing:
      own_locks().is_queueing = true;
      return;
    case LockProbe::read_attempt:
      own_locks().read_attempt = lock.as<Ref>();
      return;
    case LockProbe::read_result: {
      Object* attempted = object_at(std::exchange(own_locks().read_attempt, Ref::null));
      if (attempted != nullptr && value.as<int32_t>() > 0) note_locked(attempted, LockKind::shared);
      return;
    }
    case LockProbe::read_release:
      return note_unlocked(lock.as<Object*>(), LockKind::shared);
  }
}

void finish_locks() {
  for (auto& [serial, locks] : lasting<LocksByThread>())
    std::ranges::for_each(std::exchange(locks.holds, {}), end_hold);
}

}  // namespace peep::vm
