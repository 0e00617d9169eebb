// The orders that the VM itself makes: of monitors, of threads' starts and ends, of interrupts, of class initialisation
// and of collections. Those of fields and elements are found by probes.
#include "vm/instruments/races/ordering.h"

#include <unordered_map>
#include <unordered_set>

#include "vm/instruments/races/accesses.h"
#include "vm/instruments/subject/names.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/jdk/common/release.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/jdk/since21/scheduling.h"
#include "vm/runtime/events.h"
#include "vm/runtime/library.h"

namespace peep::vm::races {
namespace {

struct Follower {
  ThreadClock clock;
  uint64_t serial;
  bool has_ended = false;  // the main thread goes on, to wait for the others and to start the shutdown hooks
  bool is_reference_handler = false;
  bool has_run = false;  // since the last collection
};

struct Followers {
  std::unordered_map<const Actor*, Follower> by_actor;
  std::vector<std::string> names{""};
  std::unordered_set<Follower*> have_run;
  Past ended, collected;
  std::unordered_map<const Class*, Past> initialized;
};
Followers* followers = nullptr;
Follower* acting = nullptr;

// An object's header has no field, so its two cells are free for these.
Cell& monitor_cell(Object* object) { return word_of({object, object->address<std::byte>(0)}); }
Cell& start_cell(Object* java_thread) { return word_of({java_thread, java_thread->address<std::byte>(kCellBytes)}); }

template <class T>
Variable known_variable(Object* object, const KnownField<T>& field) {
  return {object, object->address<std::byte>(field.offset()), sizeof(T) == 1 ? Type::z : Type::i};
}

void release_variable(const Variable& variable) {
  change_variable(word_of(variable), variable, [](Cell cell) { return running->release_into(cell); });
}

Follower& new_follower(const Actor& actor) {
  Object* java_thread = actor.java_object();
  const bool is_waker = java_thread != nullptr && landmarks::wakes_virtual_threads(java_thread);
  const bool is_nobody = is_waker || (java_thread != nullptr && landmarks::is_carrier(java_thread));
  const ThreadId id = is_nobody ? 0 : followers->names.size();
  if (!is_nobody) followers->names.push_back(name_actor(actor));
  Follower& follower =
      followers->by_actor.insert_or_assign(&actor, Follower{ThreadClock(id), actor.serial}).first->second;
  if (java_thread == nullptr) return follower;
  if (is_waker) follower.clock.deafen();
  follower.is_reference_handler = landmarks::is_reference_handler(java_thread);
  follower.clock.acquire_from(start_cell(java_thread));
  return follower;
}

// A virtual thread can be collected while it waits, and another come to have its address.
void act_as(const Actor& actor) {
  const auto found = followers->by_actor.find(&actor);
  const bool is_known =
      found != followers->by_actor.end() && (!actor.is_virtual || found->second.serial == actor.serial);
  acting = is_known ? &found->second : &new_follower(actor);
  if (!std::exchange(acting->has_run, true)) followers->have_run.insert(acting);
  acting->clock.become_running();
  if (acting->is_reference_handler) running->acquire(followers->collected);
}

void dismiss(const Actor& actor) {
  followers->ended = acting->clock.release().joined(followers->ended);
  followers->have_run.erase(acting);
  followers->by_actor.erase(&actor);
}

// A carrier forgets what it knows around each turn, or all its virtual threads would be in one order.
void change_actor(Actor& next) {
  const Past before = running->release();
  if (current_actor().is_virtual && current_thread->is_in_mount_frame()) dismiss(current_actor());
  act_as(next);
  running->acquire(before);
}

// Some JDKs lock a thread's group at its start and its end, which would order it after any that has ended.
bool is_programs_lock(Object* object) {
  tidy_now_and_then();
  const auto is_in_users_code = [] {
    // Object.wait unlocks and locks for its caller.
    for (const Position call : CallStack(current_thread->stack)) {
      if (call.method->owner != &*object_class) return is_users(*call.method->owner);
    }
    return false;
  };
  return (!landmarks::is_thread_group(object->cls()) || is_in_users_code()) && is_synchronizing();
}

void lock(Object* object, uint32_t /*times*/) {
  if (is_release(monitor_cell(object)) && is_programs_lock(object)) running->acquire_from(monitor_cell(object));
}

void unlock(Object* object, uint32_t /*times*/) {
  if (!is_programs_lock(object)) return;
  monitor_cell(object) = running->release_into(monitor_cell(object));
  if (current_thread->stage != Thread::Stage::waking_joiners) return;
  // The VM has just written these two, by which isAlive and getState tell that the thread has ended.
  release_variable(known_variable(object, thread_address));
  release_variable(known_variable(release->holder_of(object), release->facts.thread_fields.status));
  acting->has_ended = true;
}

// It is the VM that reads the flag in a sleep or a wait.
void notice_interrupt(Object* thrown) {
  Object* java_thread = current_actor().java_object();
  if (java_thread == nullptr || !errors::kInterrupted.is(thrown->cls())) return;
  const Variable flag = known_variable(java_thread, thread_interrupted);
  running->acquire_from(cell_of_byte(word_of(flag), reinterpret_cast<uintptr_t>(flag.address)));
}

// What was done with an object comes before its finalizer or its cleaner.
void order_collection(gc::Collection /*kind*/) {
  followers->collected = followers->collected.joined(followers->ended);
  for (Follower* follower : std::exchange(followers->have_run, {acting})) {
    followers->collected = followers->collected.joined(follower->clock.release());
    follower->has_run = follower == acting;
  }
  tidy(/*is_after_collection=*/true);
}

bool has_own_initializer(const Class& cls) {
  return is_users(cls) && const_cast<Class&>(cls).declared_method("<clinit>") != nullptr;
}

void begin_following() {
  shadow().accesses[0].stamp = 0;
  act_as(current_actor());
  follow_objects();
  events::slice_began.listen([] {
    act_as(current_actor());
    running->give_way_again();
    repeat_postponed_probe();
  });
  events::switching.listen([](Thread& thread) {
    if (thread.state == Thread::State::finished) dismiss(thread);
  });
  events::actor_changing.listen(change_actor);
  events::thrown.listen(notice_interrupt);
  events::collection_ended.listen(order_collection);
  events::class_settling.listen([](const Class& cls) {
    if (has_own_initializer(cls)) followers->initialized[&cls] = running->release();
  });
  events::classes_unloading.listen([](std::span<Class* const> classes) {
    for (const Class* cls : classes) followers->initialized.erase(cls);
  });
}

void start(const Handle& java_thread) {
  if (running == nullptr && is_started_for_housekeeping(java_thread)) return;
  if (running == nullptr) begin_following();
  if (acting->has_ended) running->acquire(followers->ended);
  start_cell(java_thread) = running->release_into(0);
}

}  // namespace

void follow_threads() {
  followers = new Followers;
  events::thread_starting.listen(start);
  // Code asks whether these are watched when it is translated.
  events::locked.listen([](Object* object, uint32_t times) {
    if (running != nullptr) lock(object, times);
  });
  events::unlocking.listen([](Object* object, uint32_t times) {
    if (running != nullptr) unlock(object, times);
  });
}

const std::string& name_of_thread(ThreadId thread) { return followers->names[thread]; }

void forget_threads_cells() {
  for (auto& [actor, follower] : followers->by_actor) follower.clock.forget_cells();
}

bool may_order_its_users(Class& cls) {
  for (const Class* at = &cls; at != nullptr; at = at->super) {
    const bool is_past = at->state == Class::State::initialized && !followers->initialized.contains(at);
    if (!is_past && has_own_initializer(*at)) return true;
  }
  return false;
}

bool acquire_initialization(const Class& cls) {
  for (const Class* at = &cls; at != nullptr; at = at->super) {
    const auto found = followers->initialized.find(at);
    if (found != followers->initialized.end()) running->acquire(found->second);
  }
  return cls.state == Class::State::initialized;
}

}  // namespace peep::vm::races
