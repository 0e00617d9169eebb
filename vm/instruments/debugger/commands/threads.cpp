// Threads, their groups, their frames and their monitors.
#include <algorithm>
#include <set>

#include "vm/instruments/debugger/commands/commands.h"
#include "vm/instruments/debugger/commands/shared.h"
#include "vm/instruments/debugger/state/locals.h"
#include "vm/instruments/debugger/state/values.h"
#include "vm/jdk/common/release.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/jdk/common/threads/held_monitors.h"
#include "vm/jdk/common/threads/wait_graph.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm::debugger {
namespace {

Object* read_thread(Reader& in) { return instance_with(in.id(), *thread_class, Error::invalid_thread); }

// Null if it is not alive at this moment, or is not even made yet.
const Actor* read_actor(Reader& in) {
  try {
    return actor_of(read_thread(in));
  } catch (const Refusal& refusal) {
    if (refusal.error != Error::invalid_object) throw;
    return nullptr;
  }
}

void write_name(Writer& out, Object* name) { out.text(name != nullptr ? string_text(name) : ""); }

void write_ids(Writer& out, const std::vector<Object*>& objects) {
  out.list(objects, [&](Object* object) { out.id(id_of(object)); });
}

void list_threads(Reader& /*in*/, Writer& out) {
  std::vector<Object*> threads = platform_threads();
  if (lists_virtual_threads) {
    for (const Thread* thread : live_threads()) {
      if (thread->actor != thread) threads.push_back(thread->actor->java_object());
    }
    for (const Continuation* unmounted : unmounted_continuations()) {
      if (unmounted->is_virtual) threads.push_back(unmounted->java_object());
    }
  }
  write_ids(out, threads);
}

// The session adds whether it is suspended.
void tell_status(Reader& in, Writer& out) {
  enum Status : uint8_t { kZombie, kRunning, kSleeping, kAtMonitor, kWaiting };
  const Actor* actor = read_actor(in);
  if (actor == nullptr) return void(out.i4(kZombie));
  using enum Thread::State;
  const Thread::State state = is_carrying(*actor) ? waiting : standing_of(*actor).state;
  if (state == waiting || state == parked) return void(out.i4(kWaiting));
  out.i4(state == sleeping ? kSleeping : (state == entering_monitor ? kAtMonitor : kRunning));
}

// A frame's id is its depth, from 1 for the outermost.
void list_frames(Reader& in, Writer& out) {
  const Calls calls(read_actor(in));
  const int64_t all = std::ssize(calls.list), first = in.i4(), asked = in.i4();
  const int64_t count = asked == -1 ? all - first : asked;
  require(0 <= first && first <= all, Error::invalid_index);
  require(0 <= count && first + count <= all, Error::invalid_length);
  out.count(count);
  for (int64_t index = first; index < first + count; ++index) {
    out.id(all - index);
    write_location(out, calls.list[index].position);
  }
}

const Call& call_with_id(const Calls& calls, Id frame) {
  require(1 <= frame && frame <= calls.list.size(), Error::invalid_frame);
  return calls.list[calls.list.size() - frame];
}

template <bool kHasDepths>
void list_owned_monitors(Reader& in, Writer& out) {
  const Actor* actor = read_actor(in);
  std::vector<HeldMonitor> held;
  if (actor != nullptr) held = actor->carrier != nullptr ? held_monitors({actor}).front() : monitors_in_frames(*actor);
  std::set<Object*> seen;
  std::erase_if(held, [&](const HeldMonitor& each) {
    return !holds_lock(each.object, *actor) || !seen.insert(each.object).second;
  });
  out.list(held, [&](const HeldMonitor& each) {
    write_object(out, each.object);
    if (kHasDepths) out.i4(each.depth);
  });
}

void tell_contended_monitor(Reader& in, Writer& out) {
  const Actor* actor = read_actor(in);
  write_object(out, actor != nullptr && actor->monitor != nullptr ? object_at(actor->monitor->object) : nullptr);
}

Object* read_group(Reader& in) {
  return instance_with(in.id(), first_thread_group()->cls(), Error::invalid_thread_group);
}

// A group is found through its threads, so an empty one is left out.
void list_children(Reader& in, Writer& out) {
  const Object* parent = read_group(in);
  std::vector<Object*> threads, groups;
  for (Object* thread : platform_threads()) {
    Object* group = group_of_thread(thread);
    if (group == parent) threads.push_back(thread);
    while (group != nullptr && group->get(group_parent) != parent) group = group->get(group_parent);
    if (group != nullptr && std::ranges::count(groups, group) == 0) groups.push_back(group);
  }
  write_ids(out, threads);
  write_ids(out, groups);
}

void tell_locals(Reader& in, Writer& out) {
  const ChosenCall chosen(in);
  size_t count = in.count();
  for (out.count(count); count > 0; --count) {
    const uint32_t slot = in.i4();
    const Type type = type_with_tag(in.u1());
    const std::optional<Slot> value = read_local(chosen.call, *chosen.actor, slot, type);
    value ? write_value(out, type, *value) : write_unavailable(out);
  }
}

void tell_receiver(Reader& in, Writer& out) {
  const ChosenCall chosen(in);
  Object* receiver = receiver_of(chosen.call, *chosen.actor);
  const bool has_one = !chosen.call.position.method->is(acc::kStatic | acc::kNative);
  if (has_one && receiver == nullptr) return write_unavailable(out);
  write_object(out, receiver);
}

}  // namespace

std::vector<Object*> platform_threads() {
  std::vector<Thread*> threads = live_threads();
  std::ranges::sort(threads, {}, &Actor::serial);
  std::vector<Object*> objects;
  for (const Thread* thread : threads) {
    if (thread->object != Ref::null) objects.push_back(thread->java_object());
  }
  return objects;
}

ChosenCall::ChosenCall(Reader& in) : actor(read_actor(in)), calls(actor), call(call_with_id(calls, in.id())) {}

std::span<const Command> thread_commands() {
  using enum CommandSet;
  using enum Command::Scope;
  static constexpr Command kCommands[] = {
      {virtual_machine, 4, moment, list_threads},
      {virtual_machine, 5, present, [](Reader& /*in*/, Writer& out) { write_ids(out, {first_thread_group()}); }},
      {thread, 1, lasting, [](Reader& in, Writer& out) { write_name(out, read_thread(in)->get(thread_name)); }},
      {thread, 4, moment, tell_status},
      {thread, 5, lasting, [](Reader& in, Writer& out) { out.id(id_of(group_of_thread(read_thread(in)))); }},
      {thread, 6, frames, list_frames},
      {thread, 7, frames, [](Reader& in, Writer& out) { out.count(Calls(read_actor(in)).list.size()); }},
      {thread, 8, frames, list_owned_monitors<false>},
      {thread, 9, frames, tell_contended_monitor},
      {thread, 13, frames, list_owned_monitors<true>},
      {thread, 15, lasting, [](Reader& in, Writer& out) { out.u1(release->is_virtual_thread(read_thread(in))); }},
      {thread_group, 1, lasting, [](Reader& in, Writer& out) { write_name(out, read_group(in)->get(group_name)); }},
      {thread_group, 2, lasting, [](Reader& in, Writer& out) { out.id(id_of(read_group(in)->get(group_parent))); }},
      {thread_group, 3, lasting, list_children},
      {frame, 1, frames, tell_locals},
      {frame, 3, frames, tell_receiver},
  };
  return kCommands;
}

}  // namespace peep::vm::debugger
