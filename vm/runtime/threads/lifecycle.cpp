#include "vm/runtime/threads/lifecycle.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/exhaustion.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/roots.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/host.h"
#include "vm/runtime/library.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/objects/root_table.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/log.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/threads/async_exceptions.h"
#include "vm/runtime/threads/fiber.h"
#include "vm/runtime/threads/scheduler.h"
#include "vm/runtime/threads/stack.h"

namespace peep::vm {
namespace {

using Stage = Thread::Stage;
using State = Thread::State;

// A thread's status, in JVMTI's bits.
constexpr int32_t kAlive = 0x1, kTerminated = 0x2, kRunnable = 0x4, kIndefinitely = 0x10, kWithTimeout = 0x20,
                  kSleeping = 0x40, kWaiting = 0x80, kInObjectWait = 0x100, kParked = 0x200, kBlocked = 0x400;

std::vector<Thread*> threads;
size_t non_daemon_count = 0;
Thread* awaiting_others = nullptr;

void enroll(Thread& thread) {
  ++counters.threads_started;
  thread.serial = next_actor_serial();
  thread.index = threads.size();
  threads.push_back(&thread);
  if (!thread.is_daemon) ++non_daemon_count;
  counters.peak_threads = std::max(counters.peak_threads, static_cast<int64_t>(threads.size()));
}

void withdraw(Thread& thread) {
  threads[thread.index] = threads.back();
  threads[thread.index]->index = thread.index;
  threads.pop_back();
  if (!thread.is_daemon && --non_daemon_count == 1 && awaiting_others != nullptr) wake(*awaiting_others);
}

void bind(Thread& thread, Object* java_thread) {
  thread.object = thread.current_object = gc::ref_of(java_thread);
  java_thread->set(thread_address, reinterpret_cast<int64_t>(&thread));
  mirror_state(thread);
}

Thread& spawn(Object* java_thread) {
  const NoAllocation no_allocation;
  const int64_t asked_size = library::asked_stack_bytes(java_thread);
  auto& thread = *new Thread(asked_size > 0 ? asked_size : options().thread_stack_bytes);
  thread.is_daemon = library::is_daemon(java_thread);
  enroll(thread);
  bind(thread, java_thread);
  note_young_roots(thread);
  schedule(thread);
  PEEP_LOG(thread, "started {} \"{}\"", thread.serial, name_of(thread));
  return thread;
}

void begin_leaving_group(Thread& thread) {
  events::thread_leaving();
  thread.stage = Stage::leaving_group;
  thread.stack.push_call(*thread_exit, std::array{Slot::of(thread.java_object())});
}

void begin_ending(Thread& thread) {
  Object* uncaught = take_exception();
  events::thread_ending(uncaught);
  if (uncaught == nullptr) return begin_leaving_group(thread);
  thread.stage = Stage::handling_uncaught;
  thread.stack.push_call(*dispatch_uncaught, std::array{Slot::of(thread.java_object()), Slot::of(uncaught)});
}

bool completes_call(Thread& thread) {
  if (!engine::run()) return false;
  thread.stack.pop_call(thread.stack.top_index());
  return true;
}

// What Java code can see of a thread's end: its handler runs, it leaves its group, and those who joined it go on.
// Returns false if the thread must give way first. It leaves no C++ frame then, since any number of threads can be
// waiting for their group's lock.
bool continue_ending(Thread& thread) {
  if (thread.stage == Stage::working) begin_ending(thread);
  if (thread.stage == Stage::handling_uncaught) {
    if (!completes_call(thread)) return false;
    if (Object* second = take_exception()) {
      std::fprintf(stderr, "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n",
                   second->cls().java_name().c_str(), name_of(thread).c_str());
    }
    begin_leaving_group(thread);
  }
  if (thread.stage == Stage::leaving_group) {
    if (!completes_call(thread)) return false;
    take_exception();
    PEEP_LOG(thread, "finished {} \"{}\"", thread.serial, name_of(thread));
    thread.stage = Stage::waking_joiners;
  }
  Object* java_thread = thread.java_object();
  if (!try_enter(java_thread)) return false;
  library::set_status(java_thread, kTerminated);
  java_thread->set(thread_address, 0);
  notify(java_thread, true);
  monitor_exit(java_thread);
  thread.object = thread.current_object = thread.scoped_value_cache = Ref::null;
  release_all_locks();
  host::dismiss_stand_in(thread);
  return true;
}

void raise_if_interrupted(Thread& /*unused*/) {
  if (take_interrupt()) raise(errors::kInterrupted, "sleep interrupted");
}

}  // namespace

uint64_t next_actor_serial() {
  static uint64_t last = 0;
  return ++last;
}

const std::vector<Thread*>& live_threads() { return threads; }

Thread* thread_of(Object* java_thread) { return reinterpret_cast<Thread*>(java_thread->get(thread_address)); }

Thread& attach_thread() {
  auto& thread = *new Thread(options().thread_stack_bytes);
  enroll(thread);
  start_scheduling(thread);
  return thread;
}

void construct_attached_thread(std::string_view name) {
  const Handle java_thread(library::allocate_running_thread());
  bind(*current_thread, java_thread);
  library::construct_running_thread(java_thread, name);
  mirror_state(*current_thread);
}

void detach_thread() {
  if (is_c_stack_cramped()) return run_on_full_c_stack(detach_thread);
  while (!continue_ending(*current_thread)) give_way();
  current_thread->stage = Stage::working;
  ++counters.thread_switches;
  ++counters.threads_started;
  current_thread->serial = next_actor_serial();
}

void await_other_threads() {
  awaiting_others = current_thread;
  while (non_daemon_count > 1) {
    block(State::awaiting_vm);
    give_way();
  }
  awaiting_others = nullptr;
}

void start_service_thread(Object* java_thread, void (*body)()) { spawn(java_thread).service = body; }

Thread& start_nameless_service_thread(void (*body)()) {
  auto& thread = *new Thread(options().thread_stack_bytes);
  thread.is_daemon = true;
  thread.service = body;
  enroll(thread);
  note_young_roots(thread);
  schedule(thread);
  return thread;
}

void adopt_thread_object(Object* java_thread) {
  assert(current_thread->object == Ref::null);
  bind(*current_thread, java_thread);
}

void start_thread(Object* java_thread) {
  if (!restore_native_reserve()) {
    raise_out_of_resource("unable to create native thread: " + describe_native_shortage("it"));
  }
  if (events::thread_starting.is_watched()) {
    const Handle kept(java_thread);
    events::thread_starting.with_allocation_allowed(kept);
    java_thread = kept;
  }
  if (library::was_stopped_unstarted(java_thread)) {
    spawn(java_thread).service = [] {};
    return;
  }
  const NoAllocation no_allocation;
  Method& run = select_method(java_thread->cls(), *thread_run);
  const Slot receiver = Slot::of(java_thread);
  spawn(java_thread).stack.push_call(run, {&receiver, 1});
}

void continue_finishing() {
  Thread& thread = *current_thread;
  if (!continue_ending(thread)) return;
  withdraw(thread);
  forget_async_exception(thread);
  forget_thread_roots(thread);
  thread.state = State::finished;
  end_slice();
}

int32_t status_in(State state, bool has_deadline) {
  const int32_t waiting = kWaiting | (has_deadline ? kWithTimeout : kIndefinitely);
  int32_t status = kRunnable;
  if (state == State::entering_monitor) status = kBlocked;
  if (state == State::waiting) status = waiting | kInObjectWait;
  if (state == State::parked) status = waiting | kParked;
  if (state == State::sleeping) status = kWaiting | kWithTimeout | kSleeping;
  return kAlive | status;
}

void mirror_state(Thread& thread) {
  if (thread.object != Ref::null)
    library::set_status(thread.java_object(), status_in(thread.state, thread.has_deadline));
}

void interrupt(Thread& thread) {
  const NoAllocation no_allocation;
  if (thread.state == State::waiting || thread.state == State::sleeping) wake(thread);
  unpark(thread);
}

void stop_thread(Object* java_thread, Object* throwable) {
  Thread* thread = thread_of(java_thread);
  if (thread == current_thread) raise(throwable);
  if (thread == nullptr) return library::stop_unstarted(java_thread);
  if (thread->service != nullptr) return;
  throw_later(*thread, throwable);
  java_thread->set(thread_interrupted, true);
  interrupt(*thread);
}

bool take_interrupt() {
  Object* java_thread = current_thread->java_object();
  if (java_thread == nullptr || !java_thread->get(thread_interrupted)) return false;
  java_thread->set(thread_interrupted, false);
  return true;
}

int64_t timed_deadline_after(int64_t nanos) { return std::min(deadline_after(nanos), kForever - 1); }

int64_t deadline_after_millis(int64_t millis) {
  return timed_deadline_after(std::min(millis, kForever / kNanosPerMilli) * kNanosPerMilli);
}

void sleep(int64_t millis) { sleep_nanos(std::clamp<int64_t>(millis, -1, kForever / kNanosPerMilli) * kNanosPerMilli); }

void sleep_nanos(int64_t nanos) {
  if (nanos < 0) raise(errors::kIllegalArgument, "timeout value is negative");
  raise_if_interrupted(*current_thread);
  if (nanos == 0) {
    ++current_thread->usage.times_waited;
    return yield();
  }
  block(State::sleeping, timed_deadline_after(nanos), raise_if_interrupted);
}

void park(int64_t deadline) {
  Thread& thread = *current_thread;
  if (std::exchange(thread.has_permit, false) || thread.java_object()->get(thread_interrupted)) {
    ++thread.usage.times_waited;  // HotSpot counts every park
    return;
  }
  events::parking();
  block(State::parked, deadline, [](Thread& woken) { woken.has_permit = false; });
}

void unpark(Thread& thread) {
  thread.has_permit = true;
  if (thread.state == State::parked) wake(thread);
}

bool is_jdk_service(const Thread& thread) {
  if (thread.service != nullptr) return true;
  return thread.is_daemon && thread.object != Ref::null && library::is_service_thread(thread.java_object());
}

std::string name_of(const Actor& actor) {
  const NoAllocation no_allocation;
  Object* name = actor.object != Ref::null ? actor.java_object()->get(thread_name) : nullptr;
  return name != nullptr ? string_text(name) : std::string();
}

}  // namespace peep::vm
