#include "vm/runtime/threads/continuation.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/library.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/process/counters.h"

namespace peep::vm {
namespace {

constexpr size_t kMostUnpacked = 1024;

std::vector<Continuation*> unmounted;
size_t old_count = 0;
size_t unpacked_count = 0;

void swap_places(size_t one, size_t other) {
  std::swap(unmounted[one], unmounted[other]);
  unmounted[one]->index = one;
  unmounted[other]->index = other;
}

void unlist(Continuation& continuation) {
  if (continuation.index < old_count) swap_places(continuation.index, --old_count);
  swap_places(continuation.index, unmounted.size() - 1);
  unmounted.pop_back();
}

void keep_frames(Continuation& continuation, Stack frames) {
  if (unpacked_count == kMostUnpacked) {
    continuation.packed = PackedStack(frames);
  } else {
    continuation.recent = std::make_unique<Stack>(std::move(frames));
    ++unpacked_count;
  }
}

Stack take_frames(Continuation& continuation) {
  if (!continuation.recent) return std::exchange(continuation.packed, {}).unpack();
  --unpacked_count;
  return std::move(*std::exchange(continuation.recent, nullptr));
}

// The cache of locks has only the running actor's.
void act_as(Actor& actor) {
  events::actor_changing(actor);
  inflate_pending_locks();
  ++counters.thread_switches;
  current_thread->actor = &actor;
}

void mount(Continuation& continuation) {
  Thread& thread = *current_thread;
  assert(thread.stack.top().slots() == kMountSlots);
  const bool can_lock_pin = !library::unmounts_with_locks();
  continuation.carrier = &thread;
  if (continuation.is_virtual) act_as(continuation);
  thread.mounts.push_back({&continuation, static_cast<uint32_t>(thread.stack.top_index()), thread.stack.entry_frames(),
                           thread.jni_locks, can_lock_pin && !continuation.is_virtual ? locks_held() : 0});
}

// Returns it, and leaves the thread about to return from the method that mounted it.
Continuation& leave_mount() {
  Thread& thread = *current_thread;
  const Mount left = thread.mounts.back();
  thread.mounts.pop_back();
  left.continuation->carrier = nullptr;
  thread.stack.fp = thread.stack.frame_at(left.frame_index);
  thread.stack.pc = engine::native_return();
  return *left.continuation;
}

bool is_pinned_by_lock(const Mount& mount) {
  const Thread& thread = *mount.continuation->carrier;
  if (thread.jni_locks > mount.jni_locks) return true;
  if (library::unmounts_with_locks()) return false;
  if (!mount.continuation->is_virtual) return locks_held(*thread.actor) > mount.locks;
  return mount.continuation->monitors_owned != 0 || (&thread == current_thread && pending_locks.count != 0);
}

FrameRange innermost_mounted_frames() {
  const Stack& stack = current_thread->stack;
  return {stack.top(), stack.frame_at(current_thread->mounts.back().frame_index)};
}

bool holds_young(Continuation& continuation, Ref first_young) {
  return continuation.object >= first_young ||
         std::ranges::any_of(continuation.frames().references(), [&](Ref ref) { return ref >= first_young; });
}

}  // namespace

void Continuation::pack() {
  assert(carrier == nullptr);
  if (recent) packed = PackedStack(take_frames(*this));
}

const PackedStack& Continuation::frames() {
  pack();
  return packed;
}

void Continuation::revise_frames(void (*revise)(Stack&)) {
  Stack stack = frames().unpack();
  revise(stack);
  packed = PackedStack(stack);
}

Stack Continuation::unpacked_frames() const { return recent ? recent->copy() : packed.unpack(); }

void start_continuation(Method& body, bool is_virtual) {
  Stack& stack = current_thread->stack;
  stack.reserve(kMountSlots + kFrameHeaderSlots + body.frame_slots);
  const NoAllocation no_allocation;
  auto& continuation = *new Continuation;
  continuation.is_virtual = is_virtual;
  if (is_virtual) {
    continuation.serial = next_actor_serial();
    continuation.object = current_thread->current_object;
  }
  mount(continuation);
  library::set_continuation(java_continuation_of(current_thread->mounts.back()), &continuation);

  stack.clear_notes_of(stack.fp);
  Slot* callee = stack.fp + kMountSlots + kFrameHeaderSlots;
  set_frame_method(callee, &body);
  frame_return_address(callee) = engine::continuation_return_address();
  std::copy_n(stack.fp, body.argument_count, callee);
  stack.fp = callee;
  stack.pc = as_only_arrived(body.entry);
}

void resume_continuation(Continuation& continuation) {
  Stack& stack = current_thread->stack;
  unlist(continuation);
  mount(continuation);
  library::show_frames_kept(java_continuation_of(current_thread->mounts.back()), false);
  stack.put_on_top(take_frames(continuation));
  events::remounted(innermost_mounted_frames());
  if (continuation.monitor != nullptr) continue_acquiring(*current_thread);
}

Pin pin_of(const Mount& mount) {
  const Thread& thread = *mount.continuation->carrier;
  const std::span above(&mount, &thread.mounts.back() + 1);
  if (std::ranges::any_of(above, &Mount::critical_sections)) return Pin::critical_section;
  if (std::ranges::any_of(above, is_pinned_by_lock)) return Pin::lock;
  return thread.stack.entry_frames() > mount.entry_frames ? Pin::native_frame : Pin::none;
}

Object* java_continuation_of(const Mount& mount) {
  return mount.continuation->carrier->stack.frame_at(mount.frame_index)->as<Object*>();
}

void unmount_continuation() {
  const NoAllocation no_allocation;
  Thread& thread = *current_thread;
  const Mount& mount = thread.mounts.back();
  assert(pin_of(mount) == Pin::none);
  events::unmounting(innermost_mounted_frames());
  if (mount.continuation->is_virtual) act_as(thread);
  library::show_frames_kept(java_continuation_of(mount), true);
  if (thread.stack.top().method()->is(acc::kNative)) thread.stack.pc = engine::native_return();
  keep_frames(*mount.continuation, thread.stack.take_above(mount.frame_index));

  Continuation& continuation = leave_mount();
  continuation.index = unmounted.size();
  unmounted.push_back(&continuation);
  events::unmounted(continuation);
}

void end_continuation() {
  const NoAllocation no_allocation;
  Thread& thread = *current_thread;
  assert(thread.is_in_mount_frame());
  const Mount& mount = thread.mounts.back();
  if (mount.continuation->is_virtual) {
    release_all_locks();
    thread.jni_locks = mount.jni_locks;
    act_as(thread);
  }
  library::set_continuation(java_continuation_of(mount), nullptr);
  delete &leave_mount();
}

std::span<Continuation* const> unmounted_continuations() { return unmounted; }

std::span<Continuation* const> young_continuations() { return std::span(unmounted).subspan(old_count); }

void for_each_unmounted_stack(const std::function<void(const Stack&, size_t count)>& visit) {
  std::unordered_map<const PackedStack::Pattern*, std::pair<const PackedStack*, size_t>> alike;
  for (Continuation* continuation : unmounted_continuations()) {
    const PackedStack& frames = continuation->frames();
    ++alike.try_emplace(frames.pattern(), &frames, 0).first->second.second;
  }
  for (const auto& [pattern, first_and_count] : alike) visit(first_and_count.first->unpack(), first_and_count.second);
}

Continuation* unmounted_continuation_of(Object* object) {
  Continuation* continuation = object->cls().is_continuation ? library::continuation_of(object) : nullptr;
  return continuation != nullptr && continuation->carrier == nullptr ? continuation : nullptr;
}

void sweep_continuations(gc::Collection kind, Ref first_young) {
  for (size_t at = unmounted.size(); kind == gc::Collection::full && at-- > 0;) {
    Continuation& continuation = *unmounted[at];
    if (std::exchange(continuation.is_marked, false)) continue;
    assert(!continuation.recent && "a collection begins by packing");
    unlist(continuation);
    delete &continuation;
  }
  for (size_t at = old_count; at < unmounted.size(); ++at) {
    if (!holds_young(*unmounted[at], first_young)) swap_places(at, old_count++);
  }
}

std::vector<Position> calls_of(const Actor& actor, size_t most, const std::function<bool(const Method&)>& is_wanted) {
  std::vector<Position> calls;
  const auto add = [&](CallStack stack) {
    for (; stack != stack.end() && calls.size() < most; ++stack) {
      if (!is_wanted || is_wanted(*(*stack).method)) calls.push_back(*stack);
    }
  };
  if (actor.carrier != nullptr) {
    add(CallStack(frames_of(actor)));
  } else {
    add(CallStack(static_cast<const Continuation&>(actor).unpacked_frames()));
  }
  return calls;
}

}  // namespace peep::vm
