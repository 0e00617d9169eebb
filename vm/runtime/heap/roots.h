// Every reference into the heap from outside it.
#pragma once

#include <functional>
#include <span>

#include "gc/options.h"
#include "vm/runtime/objects/object.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm {

struct Actor;
struct Thread;

// The strong roots for a collection that is beginning. Each result here is good until the next call.
std::span<Ref* const> gather_roots(gc::Collection kind);
// For those of a partial collection. How many slots a stack has depends on its translations, and when the heap is
// collected must not, so stacks weigh by their calls.
size_t weigh_gathered_roots(size_t count);
// Those of the classes, loaders and continuations that are found alive because this object is.
std::span<Ref* const> gather_attached_roots(Object* object);
// Every strong root, with no effect on marks.
std::span<Ref* const> gather_all_roots();

// A strong root, as a person would name it.
struct Root {
  enum class Kind : uint8_t {
    local,          // in the frame at `position`; an inlined callee's are its caller's
    running_class,  // the mirror of the class of that position's method
    jni_local,
    thread_object,
    exception,  // being thrown
    handle,     // held by the VM's own code
    monitor,    // `thread` owns it, if any does
    jni_global,
    global,  // the VM's own
    pending_reference,
    module,  // of a loader that is never collected
  };

  Kind kind;
  Ref object;
  const Actor* thread = nullptr;
  Position position{};
  uint32_t depth = 0;  // of the call, among that thread's own
};

// The roots that a full collection starts from, but for those that classes hold. None is null.
void for_each_named_root(const std::function<void(const Root&)>& visit);
// The running classes and the locals of these frames, null or not. The locals come in the order of for_each_root_of.
void name_roots_in(FrameRange frames, const Actor* thread, const std::function<void(const Root&)>& visit);

// After a collection: roots that hold only old objects drop out of partial ones.
void forget_old_roots(Ref first_young);

// A thread's roots can change only while it runs, or before it starts.
void note_young_roots(Thread& thread);
void forget_thread_roots(Thread& thread);

}  // namespace peep::vm
