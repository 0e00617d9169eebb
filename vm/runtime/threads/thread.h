#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "vm/runtime/objects/handle.h"
#include "vm/runtime/threads/actor.h"
#include "vm/runtime/threads/stack.h"

namespace peep::vm {

class Fiber;
class StandIn;
struct Continuation;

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

// A continuation that is running on a thread's stack: see continuation.h.
struct Mount {
  Continuation* continuation;
  uint32_t frame_index;  // of the native method that mounted it, whose first argument is its Java object
  // As they were then. More of any of them keeps it from unmounting.
  uint32_t entry_frames, jni_locks, locks;
  uint32_t critical_sections = 0;
};

// A green thread: what runs a stack, and takes turns with the others. To Java it is a platform thread.
struct Thread : Actor {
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

  explicit Thread(size_t stack_limit_bytes) : stack(stack_limit_bytes) { carrier = this; }

  Stack stack;
  std::vector<Mount> mounts;  // the outermost first
  Actor* actor = this;        // or the virtual thread among those

  Ref current_object = Ref::null;  // what Thread.currentThread() returns, which the class library can change
  Ref scoped_value_cache = Ref::null;
  Ref exception = Ref::null;  // pending
  Handle* handles = nullptr;  // while switched out
  std::vector<Ref> jni_locals;
  uint32_t jni_cursor = 0;                                // see vm/host/jni/references.h
  std::vector<std::pair<uint32_t, uint32_t>> jni_frames;  // the size and cursor at each PushLocalFrame
  uint32_t jni_locks = 0;                                 // taken by MonitorEnter
  bool has_young_roots = false;

  State state = State::runnable;
  Stage stage = Stage::working;
  bool is_queued = false;  // woken, and waiting for its turn
  Resumption resumption = nullptr;
  bool has_deadline = false;
  std::multimap<int64_t, Thread*>::iterator deadline;
  Fiber* fiber = nullptr;  // while switched out with C++ frames
  StandIn* stand_in = nullptr;
  Class* awaited_class = nullptr;

  size_t index = 0;             // in live_threads()
  void (*service)() = nullptr;  // runs in place of Thread.run
  bool is_daemon = false;
  bool has_permit = false;  // LockSupport's
  ThreadUsage usage;

  bool is_in_mount_frame() const { return !mounts.empty() && mounts.back().frame_index == stack.top_index(); }
};

extern Thread* current_thread __attribute__((visibility("hidden")));

inline Actor& current_actor() { return *current_thread->actor; }

// Started and not finished, in no particular order.
const std::vector<Thread*>& live_threads();

// Null unless the java.lang.Thread is alive.
Thread* thread_of(Object* java_thread);

}  // namespace peep::vm
