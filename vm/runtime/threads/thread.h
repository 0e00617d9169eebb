#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <vector>

#include "vm/runtime/objects/handle.h"
#include "vm/runtime/threads/stack.h"

namespace peep::vm {

class Fiber;
class StandIn;
struct Monitor;

// What java.lang.management reports of a thread. The runtime keeps only the two counts.
struct ThreadUsage {
  int64_t running_nanos = 0;  // how long it had the OS thread, collections included
  int64_t allocated_bytes = 0;
  int64_t times_blocked = 0;  // on entering a monitor
  int64_t times_waited = 0;   // in wait, sleep or park
  int64_t blocked_nanos = 0;  // these two up to its last change of state, while contention is timed
  int64_t waited_nanos = 0;
  int64_t state_start_nanos = 0;
};

// A green thread: what runs a stack, and takes turns with the others.
struct Thread {
  enum class State : uint8_t {
    runnable,
    entering_monitor,
    waiting,  // in Object.wait
    sleeping,
    parked,
    awaiting_class,        // another thread is initialising it
    awaiting_descriptor,   // in a native call that would block
    awaiting_native_lock,  // that another Java thread holds
    awaiting_signal,       // the signal dispatcher
    awaiting_vm,           // for pending references, Thread.resume or the end of the program
    finished,
  };

  // Once its work is done, a thread runs more Java code, in which it can block.
  enum class Stage : uint8_t { working, handling_uncaught, leaving_group, waking_joiners };

  // Work that a blocked thread does first when it is woken. It may block again, or raise an exception.
  using Resumption = void (*)(Thread&);

  explicit Thread(size_t stack_limit_bytes) : stack(stack_limit_bytes) {}

  Stack stack;

  Ref object = Ref::null;     // the java.lang.Thread
  Ref exception = Ref::null;  // pending
  Handle* handles = nullptr;  // while switched out
  std::vector<Ref> jni_locals;
  uint32_t jni_cursor = 0;                                // see vm/host/jni/references.h
  std::vector<std::pair<uint32_t, uint32_t>> jni_frames;  // the size and cursor at each PushLocalFrame
  bool has_young_roots = false;

  State state = State::runnable;
  Stage stage = Stage::working;
  bool is_queued = false;  // woken, and waiting for its turn
  Resumption resumption = nullptr;
  bool has_deadline = false;
  std::multimap<int64_t, Thread*>::iterator deadline;
  Fiber* fiber = nullptr;  // while switched out with C++ frames
  StandIn* stand_in = nullptr;

  uint32_t monitors_owned = 0;
  Monitor* monitor = nullptr;  // being entered or waited on
  uint32_t saved_depth = 0;    // how many times to lock it
  std::list<Thread*>::iterator place_in_wait_set;
  bool in_wait_set = false;
  bool was_notified = false;
  bool blocked_on_entry = false;  // this entry has been counted as contended
  bool lost_race = false;         // it was woken to enter, and found the monitor taken again
  Class* awaited_class = nullptr;

  uint64_t serial = 0;          // in order of starting, from 1
  size_t index = 0;             // in live_threads()
  void (*service)() = nullptr;  // runs in place of Thread.run
  bool is_daemon = false;
  bool has_permit = false;  // LockSupport's
  ThreadUsage usage;

  Object* java_object() const { return object_at(object); }
};

extern Thread* current_thread __attribute__((visibility("hidden")));

// Started and not finished, in no particular order.
const std::vector<Thread*>& live_threads();

// Null unless the java.lang.Thread is alive.
Thread* thread_of(Object* java_thread);

}  // namespace peep::vm
