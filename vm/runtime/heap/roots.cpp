#include "vm/runtime/heap/roots.h"

#include <unordered_set>
#include <utility>
#include <vector>

#include "vm/runtime/classes/old_code.h"
#include "vm/runtime/classes/registry.h"
#include "vm/runtime/classes/unloading.h"
#include "vm/runtime/heap/references.h"
#include "vm/runtime/library.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/objects/root_table.h"
#include "vm/runtime/threads/continuation.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

constexpr size_t kWeightOfCall = 2, kWeightOfContinuation = 8;

std::vector<Ref*> gathered;
size_t gathered_from_stacks = 0, weight_of_stacks = 0;
std::unordered_set<Thread*> young_threads;

void gather(Ref* slot) {
  if (*slot != Ref::null) gathered.push_back(slot);
}

Handle* innermost_handle(const Thread& thread) {
  return &thread == current_thread ? Handle::innermost : thread.handles;
}

// A new kind of root here, or in gather_vm_roots, needs a name in for_each_named_root too.
template <class Visit>
void for_each_root_of(Thread& thread, Visit visit) {
  visit(&thread.object);
  visit(&thread.current_object);
  visit(&thread.scoped_value_cache);
  visit(&thread.exception);
  for (const Mount& mount : thread.mounts) visit(&mount.continuation->object);
  for (Ref& local : thread.jni_locals) visit(&local);
  for (Handle* handle = innermost_handle(thread); handle != nullptr; handle = handle->outer()) visit(handle->slot());
  for (Frame frame = thread.stack.top(); frame.fp != nullptr; frame = frame.caller()) for_each_root_of(frame, visit);
}

template <class Visit>
void for_each_root_of(Continuation& continuation, Visit visit) {
  visit(&continuation.object);
  for (Ref& reference : continuation.frames().references()) visit(&reference);
}

void mark_continuation(Continuation& continuation, std::vector<Ref*>& roots) {
  if (continuation.carrier != nullptr || std::exchange(continuation.is_marked, true)) return;
  for_each_root_of(continuation, [&](Ref* slot) { roots.push_back(slot); });
  for (Class* cls : continuation.frames().classes()) mark_class(*cls, roots);
}

template <class Owner>
void gather_stack(Owner& owner, size_t weight) {
  const size_t before = gathered.size();
  for_each_root_of(owner, gather);
  gathered_from_stacks += gathered.size() - before;
  weight_of_stacks += weight;
}

size_t count_calls(const Stack& stack) {
  size_t count = 0;
  for (CallStack call(stack); call != call.end(); ++call) ++count;
  return count;
}

void gather_vm_roots(gc::Collection kind) {
  strong_roots().for_each(kind, gather);
  jni_global_roots().for_each(kind, gather);
  gather(pending_references());
  for (uint32_t i = 0; i < pending_locks.count; ++i) gather(&pending_locks.objects[i]);
  for_each_monitor([](Monitor& monitor) { gather(&monitor.object); }, kind);
  if (kind == gc::Collection::full) {
    for (Thread* thread : live_threads()) for_each_root_of(*thread, gather);
  } else {
    for (Thread* thread : young_threads) gather_stack(*thread, count_calls(thread->stack) * kWeightOfCall);
  }
}

void gather_loader_roots() {
  for (Ref& kept : boot_loader().kept) gather(&kept);
  for (const auto& loader : loaders()) {
    for (Ref& kept : loader->kept) gather(&kept);
  }
}

template <class Visit>
void for_each_young_class(Visit visit) {
  for (uint32_t id = 1, limit = class_id_limit(); id < limit; ++id) {
    if (class_has_young_roots[id]) visit(*class_table[id]);
  }
}

template <class Owner>
bool holds_young(Owner& owner, Ref first_young) {
  bool found = false;
  for_each_root_of(owner, [&](const Ref* slot) { found |= *slot >= first_young; });
  return found;
}

[[gnu::cold]] void name_roots_of(const Thread& thread, const std::function<void(const Root&)>& visit) {
  using enum Root::Kind;
  const Actor* actor = thread.actor;
  // First, because a local that holds its own thread says less about what the thread holds.
  visit({thread_object, thread.object, &thread});
  if (actor != &thread) {
    visit({thread_object, actor->object, actor});
    name_roots_in(frames_of(*actor), actor, visit);
  }
  name_roots_in(frames_of(thread), &thread, visit);
  visit({exception, thread.exception, actor});
  visit({handle, thread.scoped_value_cache, actor});
  for (const Ref object : thread.jni_locals) visit({jni_local, object, actor});
  for (Handle* held = innermost_handle(thread); held != nullptr; held = held->outer()) {
    visit({handle, *held->slot(), actor});
  }
}

}  // namespace

std::span<Ref* const> gather_roots(gc::Collection kind) {
  gathered.clear();
  gathered_from_stacks = weight_of_stacks = 0;
  gather_vm_roots(kind);
  if (kind == gc::Collection::partial) {
    gather_loader_roots();
    for_each_young_class([](Class& cls) { for_each_root_of(cls, gather); });
    for (Continuation* continuation : young_continuations()) gather_stack(*continuation, kWeightOfContinuation);
    return gathered;
  }
  discard_old_code();
  begin_marking_classes(gathered);
  for (const Thread* thread : live_threads()) {
    for (const Position position : CallStack(thread->stack)) mark_class(*position.method->owner, gathered);
  }
  for (Continuation* continuation : unmounted_continuations()) {
    continuation->pack();  // before any object moves
    if (continuation->is_known_to_monitors()) mark_continuation(*continuation, gathered);
  }
  return gathered;
}

size_t weigh_gathered_roots(size_t count) { return count - gathered_from_stacks + weight_of_stacks; }

std::span<Ref* const> gather_attached_roots(Object* object) {
  static std::vector<Ref*> attached;
  attached.clear();
  mark_metadata_of(object, attached);
  if (Continuation* continuation = unmounted_continuation_of(object)) mark_continuation(*continuation, attached);
  return attached;
}

std::span<Ref* const> gather_all_roots() {
  gathered.clear();
  gather_vm_roots(gc::Collection::full);
  gather_loader_roots();
  for_each_class([](Class& cls) { for_each_root_of(cls, gather); });
  for (Continuation* continuation : unmounted_continuations()) for_each_root_of(*continuation, gather);
  return gathered;
}

[[gnu::cold]] void for_each_named_root(const std::function<void(const Root&)>& visit) {
  using enum Root::Kind;
  const std::function<void(const Root&)> offer = [&](const Root& root) {
    if (root.object != Ref::null) visit(root);
  };
  for (const Thread* thread : live_threads()) name_roots_of(*thread, offer);
  for (uint32_t i = 0; i < pending_locks.count; ++i) offer({monitor, pending_locks.objects[i], &current_actor()});
  for_each_monitor([&](const Monitor& real) { offer({monitor, real.object, real.owner}); });
  for (const Continuation* continuation : unmounted_continuations()) {
    if (continuation->is_known_to_monitors()) offer({thread_object, continuation->object, continuation});
  }
  strong_roots().for_each(gc::Collection::full, [&](const Ref* slot) { offer({global, *slot}); });
  jni_global_roots().for_each(gc::Collection::full, [&](const Ref* slot) { offer({jni_global, *slot}); });
  offer({pending_reference, *pending_references()});
  for (const Ref kept : boot_loader().kept) offer({module, kept});
  for (const auto& loader : loaders()) {
    if (!loader->is_permanent) continue;
    for (const Ref kept : loader->kept) offer({module, kept});
  }
}

[[gnu::cold]] void name_roots_in(FrameRange frames, const Actor* thread,
                                 const std::function<void(const Root&)>& visit) {
  using enum Root::Kind;
  CallStack calls(frames);
  uint32_t depth = 0;
  for (Frame frame = frames.top; frame.fp != frames.floor; frame = frame.caller()) {
    if (frame.method() == nullptr) continue;
    Root holder{local, Ref::null, thread};
    const Code* code = frame.code();
    // The calls inlined in this frame, and then its own.
    for (unsigned scope = code != nullptr ? frame.site(*code).scope : 0;; scope = code->scopes[scope].caller) {
      const Position position = *calls;
      ++calls;
      visit({running_class, position.method->owner->mirror, thread, position, depth});
      // A lambda's body says more than the generated method that has inlined it.
      const Method* chosen = holder.position.method;
      if (chosen == nullptr || chosen->is_hidden() || !position.method->is_hidden()) {
        holder = {local, Ref::null, thread, position, depth};
      }
      ++depth;
      if (scope == 0) break;
    }
    for_each_root_of(frame, [&](const Ref* slot) {
      holder.object = *slot;
      visit(holder);
    });
  }
}

void forget_old_roots(Ref first_young) {
  strong_roots().forget_old(first_young);
  jni_global_roots().forget_old(first_young);
  weak_roots().forget_old(first_young);
  for_each_young_class([&](Class& cls) { class_has_young_roots[cls.id] = holds_young(cls, first_young); });
  std::erase_if(young_threads, [&](Thread* thread) {
    thread->has_young_roots = thread == current_thread || holds_young(*thread, first_young);
    return !thread->has_young_roots;
  });
}

void note_young_roots(Thread& thread) {
  if (!thread.has_young_roots) young_threads.insert(&thread);
  thread.has_young_roots = true;
}

void forget_thread_roots(Thread& thread) { young_threads.erase(&thread); }

}  // namespace peep::vm
