// The only way out to the instruments. The VM announces what happens here, and does not know who listens.
//
// Watching must not change the run. Unless its event says otherwise, a listener does not allocate on the Java heap, run
// Java code, raise or block. An event that names no thread is about the running one.
//
// The JDK's management beans listen too, since they are the program's own way to watch, and may wake a thread of
// theirs.
#pragma once

#include <cstdint>
#include <list>
#include <span>
#include <string_view>

#include "gc/options.h"
#include "vm/runtime/code/code.h"
#include "vm/runtime/process/ending.h"
#include "vm/runtime/process/event.h"

namespace peep::gc {
class Fates;
}

namespace peep::vm {

class Body;
class Handle;
class Translation;
struct Actor;
struct ArrivingClass;
struct Class;
struct Continuation;
struct Field;
struct Frame;
struct FrameRange;
struct Method;
struct Object;
struct Thread;

namespace events {
#pragma GCC visibility push(hidden)

// The run

// The class library is up, and the program has not begun. A listener may run Java code.
inline constinit Event<> library_started;
// Native code asks for an interface of this version, which is not JNI's. A listener may set the pointer.
inline constinit Event<int32_t, void*&> interface_wanted;
// What follows is the program.
inline constinit Event<> program_beginning;
// The program is over, and its shutdown hooks come next. Each thread that asks to exit announces this.
inline constinit Event<> hooks_beginning;
// With its exit status. No more Java code will run, and a listener may end the process.
inline constinit Event<int> program_ending;
// The last chance to write anything, and a listener may collect. It may come twice.
inline constinit Event<Ending&> vm_ending;
// The VM refuses to start, or cannot go on, and has printed this reason. It may end with no `vm_ending`, and its heap
// and stacks cannot be looked at.
inline constinit Event<std::string_view> giving_up;
// The run has depended on something that its seed does not decide, such as these.
inline constinit Event<std::string_view> outside_influence;
constexpr std::string_view kInput = "input", kReadiness = "I/O readiness", kBlockingCalls = "blocking calls";
// A run with no seed has read the real time of day, if the flag is set, or else the real monotonic clock. A listener
// may replace the nanoseconds.
inline constinit Event<bool, int64_t&> clock_read;
// Native code that is not the JDK's is about to run.
inline constinit Event<> entering_foreign_code;
// SIGQUIT.
inline constinit Event<> thread_dump_wanted;

// The heap

// With the size of the next object, if `allocated` is watched. A listener may collect.
inline constinit Event<size_t> allocating;
// With its size. It has its class id, and perhaps nothing else yet. While this is watched, every allocation takes the
// slow path. Listeners join between time slices.
inline constinit Event<Object*, size_t> allocated;
inline constinit Event<> allocated_large;
// With the address and the bytes of a block outside the heap: Unsafe's, or one that a native library of the JDK's has
// allocated or mapped.
enum class OffHeap : uint8_t { unsafe, library, mapping };
inline constinit Event<OffHeap, uintptr_t, size_t> allocated_off_heap;
// The block need not have been announced.
inline constinit Event<uintptr_t> freeing_off_heap;
// The object gets its identity hash, which a listener may replace: see draw_identity_hash.
inline constinit Event<Object*, uint32_t&> hashing;
// Native code or the collector may be about to drop a strong or soft reference to this object, which may be null.
inline constinit Event<Object*> overwriting;
// The string has entered the table.
inline constinit Event<Object*> interned;
inline constinit Event<gc::Collection> collection_beginning;
// Between a collection's marking and its moving.
inline constinit Event<const gc::Fates&> objects_moving;
inline constinit Event<gc::Collection> collection_ended;
// With the message of the OutOfMemoryError that is about to be raised.
inline constinit Event<std::string_view> heap_exhausted;

// Classes and code

// For any class but a hidden one, or one that the VM loads for its own use. A listener may run Java code, and replace
// the file.
inline constinit Event<ArrivingClass&> class_arriving;
// None of its code has run yet. A listener may collect.
inline constinit Event<Class&> class_linked;
// Its initialiser has returned or failed, and no other thread has used it yet.
inline constinit Event<const Class&> class_settling;
// The running instruction has resolved this static field and initialised its class, and is about to access it. With the
// value that it stores, or null. A listener may collect.
inline constinit Event<const Field&, const Slot*> static_quickened;
inline constinit Event<const Class&> class_redefined;
inline constinit Event<std::span<Class* const>> classes_unloading;
// A job of threads/linkage.h is about to begin or to end.
inline constinit Event<> linkage_changing;
inline constinit Event<> linkage_changed;
// With the invokedynamic's bci.
inline constinit Event<const Body&, unsigned> call_site_linking;
// A listener may clear the flag, to keep reflection from listing this method.
inline constinit Event<const Method&, bool&> listing_method;
// A listener may clear the flag, to keep this method from being inlined.
inline constinit Event<const Method&, bool&> inlining;
// A listener may add a Prober: see interp/translate/prober.h.
inline constinit Event<Translation&> translating;
// The innermost frame goes on in this later translation.
inline constinit Event<const Code&> frame_moved;
// A listener may take the instructions, to keep their addresses from being used again.
inline constinit Event<Code&> code_discarded;
// The innermost frame is about to run this native method, of any kind but a method handle's linker.
inline constinit Event<const Method&> native_calling;
// A JNI method has returned these bits, and its frame is still the innermost.
inline constinit Event<const Method&, uint64_t> jni_returning;
// With the real time at which the JNI method was called.
inline constinit Event<int64_t> native_call_ended;
// So many elements have been moved, filled, compared or hashed with no bytecode to show for it: by this intrinsic, at
// whose call the thread stands, or with null by the innermost frame. A call that is quickened while this is watched
// gets another handler, so listeners join before any is.
inline constinit Event<const Method*, uint64_t> bulk_work;

// Exceptions

inline constinit Event<Object*> thrown;
// And is now the thread's pending exception. A listener may collect.
inline constinit Event<> exception_pending;
// A frame of translated code will not go on from where it stands: an exception has reached it, or its code is stale.
inline constinit Event<const Frame&> frame_interrupted;
inline constinit Event<const Code&, const Code::Catch&> caught;

// Monitors

// Each with how many times, which is more than once around a wait. Code that is translated while `locked` is watched
// takes the slow path for both, so listeners join before any is.
inline constinit Event<Object*, uint32_t> locked;
inline constinit Event<Object*, uint32_t> unlocking;
// With the holder.
inline constinit Event<Object*, const Actor&> lock_contended;

// Threads

// Thread.start. A listener may run Java code.
inline constinit Event<const Handle&> thread_starting;
// Its work is done. With the uncaught exception, or null.
inline constinit Event<Object*> thread_ending;
// And so is its handler for that exception.
inline constinit Event<> thread_leaving;
inline constinit Event<Thread&> state_changing;
inline constinit Event<const Thread&> blocked;
inline constinit Event<> parking;
inline constinit Event<> yielding;

// Virtual threads

// The running thread is about to act as this one: a virtual thread that it mounts, or itself again.
inline constinit Event<Actor&> actor_changing;
// A continuation's frames are about to leave the running thread's stack, or are back on it. Any change of actor lies
// between the two.
inline constinit Event<const FrameRange&> unmounting;
inline constinit Event<const FrameRange&> remounted;
// Its frames have left.
inline constinit Event<Continuation&> unmounted;

// The scheduler

inline constinit Event<> slice_began;
inline constinit Event<> slice_ended;
// With the thread that is switched out.
inline constinit Event<Thread&> switching;
// A good moment to show how far the VM has got. It comes at least once in a full slice.
inline constinit Event<> progress;
// No thread can run.
inline constinit Event<> idle;
// And so the OS thread is about to sleep, until the next `progress`.
inline constinit Event<> sleeping;
// For at most so many nanoseconds, and then for so many. A listener may replace either.
inline constinit Event<int64_t&> sleep_limited;
inline constinit Event<int64_t&> slept;

// Stops the running thread for a look, at points within its slice. The slice's length stays as it was.
class Sampler {
 public:
  // In backward branches, or in calls.
  virtual int32_t steps_to_next_look() = 0;
  virtual void look() = 0;

 protected:
  ~Sampler() = default;
};
// It changes only between slices.
inline constinit Sampler* sampler = nullptr;

// Takes the scheduler's choices over, and so does change the run.
class Steering {
 public:
  // These three come in this order. The thread's slice is over.
  virtual void note_stop(Thread& thread) = 0;
  // If no thread can run, time must pass. Returns false to leave that to the scheduler.
  virtual bool pass_idle_time() = 0;
  // One of runnable_threads().
  virtual Thread& choose_next() = 0;

  // The waiter that a notify goes to, or that a notifyAll goes to next.
  virtual Actor& choose_waiter(const std::list<Actor*>& waiters, bool is_for_all) = 0;

 protected:
  ~Steering() = default;
};
inline constinit Steering* steering = nullptr;

#pragma GCC visibility pop
}  // namespace events

}  // namespace peep::vm
