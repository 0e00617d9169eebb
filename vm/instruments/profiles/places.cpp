#include "vm/instruments/profiles/places.h"

#include <algorithm>
#include <vector>

#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/instruments/profiles/site_table.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/threads/continuation.h"
#include "vm/runtime/threads/stack.h"

namespace peep::vm {
namespace {

using Stacks = Numbering<StackNode, uint32_t>;  // with their depths
struct PlaceData {};
using Places = Numbering<Place, PlaceData>;

bool has_truncated = false;
// Their values are a PlaceId plus 1.
constinit SiteTable callee_places, instruction_places;

StackId add_stack(StackId parent, MethodId method) {
  auto& stacks = lasting<Stacks>();
  const uint32_t number = stacks.number_of({parent, method});
  stacks.at(number).value = parent == kNoStack ? 1 : stacks.at(parent).value + 1;
  return static_cast<StackId>(number);
}

// Looks ahead each time that the number doubles. A stack brings places and rows with it, and their text in the report.
bool has_room_for_stack(size_t count) {
  constexpr size_t kBytesPerStack = 1024;
  static size_t allowed = 4096;
  static bool is_last_allowance = false;
  if (count >= allowed && !is_last_allowance) {
    is_last_allowance = !has_native_room(2 * allowed * kBytesPerStack);
    if (!is_last_allowance) allowed *= 2;
  }
  return count < std::min<size_t>(allowed, kMaxStacks);
}

StackId push_on_flat_stack(StackId caller, MethodId method) {
  if (method_record(method).name == "<clinit>") return add_stack(add_stack(kNoStack, method), method);
  return add_stack(caller != kNoStack ? stack_node(caller).parent : kNoStack, method);
}

// Past a limit, frames are left out of the middle, so the innermost method is always right.
StackId push_on_stack(StackId parent, MethodId method) {
  if (profiling.has_flat_stacks) return push_on_flat_stack(parent, method);
  auto& stacks = lasting<Stacks>();
  const uint32_t depth = parent == kNoStack ? 0 : stacks.at(parent).value;
  if (depth >= kMaxStackDepth) {
    has_truncated = true;
    parent = depth == kMaxStackDepth ? add_stack(parent, kFramesLeftOut) : stack_node(parent).parent;
  } else if (!has_room_for_stack(stacks.size()) && !stacks.contains({parent, method})) {
    has_truncated = true;
    parent = add_stack(kNoStack, kFramesLeftOut);
  }
  return add_stack(parent, method);
}

Place within(Place start, const Body& body, unsigned bci) {
  return start.via == kNoMethod ? start.at_line(charged_line(body, bci)) : start;
}

Place within_scope(Place start, const Code& code, uint8_t scope, unsigned bci) {
  const Code::Scope& inlined = code.scopes[scope];
  if (scope != 0) {
    start = within_scope(start, code, inlined.caller, inlined.caller_bci).entering(method_id(inlined.body->method));
  }
  return within(start, *inlined.body, bci);
}

// Where a frame stands, given where it started.
Place standing_place(Frame frame, PlaceId start, bool is_linkage) {
  Place place = place_of(start);
  if (const Code* code = frame.code()) {
    const Code::Site site = frame.site(*code);
    place = within_scope(place, *code, site.scope, site.bci);
  }
  return is_linkage && place.work != Place::Work::agent
             ? Place{place.stack, place.line, kGeneratedCode, Place::Work::linkage}
             : place;
}

// A continuation's stack starts at its own first frame, so its places are the same on whichever thread it is mounted.
bool is_mounting(Frame frame) { return frame.pc == &CallTail::before(engine::continuation_return_address()); }

void forget_notes(Stack& stack) {
  for (Frame frame = stack.top(); frame.fp != nullptr; frame = frame.caller())
    set_frame_method(frame.fp, frame.method());
}

Place bottom_of(const Thread& thread) {
  const bool is_charged = profiling.is_charged != nullptr && profiling.is_charged(thread);
  return {.stack = is_charged ? add_stack(kNoStack, kStartedThreads) : kNoStack, .via = kGeneratedCode};
}

// An entry frame has no method of its own, and passes its caller's place on.
PlaceId callee_place(const Thread& thread, Frame caller, const Method* callee) {
  if (caller.fp == nullptr) return place_id(bottom_of(thread));
  const PlaceId start = notes_of(thread, caller.fp).place;
  const bool is_linkage =
      callee == nullptr && std::ranges::binary_search(thread.stack.linkage_frames, thread.stack.index_of(caller.fp));
  // An entry frame's caller stands at an instruction's start, and a method's caller at a call's tail.
  const uint32_t detail = callee != nullptr ? callee->selector : static_cast<uint32_t>(is_linkage);
  if (const auto known = callee_places.find<uint64_t>(caller.pc, start, detail)) return known - 1;
  Place place = is_mounting(caller) ? bottom_of(thread) : standing_place(caller, start, is_linkage);
  if (callee != nullptr) place = place.entering(method_id(*callee));
  return callee_places.insert(caller.pc, start, detail, uint64_t{place_id(place)} + 1) - 1;
}

}  // namespace

StackNode stack_node(StackId stack) { return lasting<Stacks>().at(stack).key; }

uint32_t stack_depth(StackId stack) { return stack != kNoStack ? lasting<Stacks>().at(stack).value : 0; }

bool are_stacks_truncated() { return has_truncated; }

Place Place::entering(MethodId callee) const {
  const MethodRecord& method = method_record(callee);
  if (work == Work::agent) return *this;
  if (method.runs_agent) return {stack, line, callee, Work::agent};
  if (method.is_in_focus) return {.stack = push_on_stack(stack, callee)};
  if (is_linkage()) return *this;
  if (method.is_linkage) return {stack, line, kGeneratedCode, Work::linkage};
  Place inside = *this;
  if (via == kNoMethod || via == kGeneratedCode) inside.via = callee;
  return inside;
}

Place Place::at_line(LineId number) const { return via == kNoMethod ? Place{.stack = stack, .line = number} : *this; }

PlaceId place_id(const Place& place) { return lasting<Places>().number_of(place); }

const Place& place_of(PlaceId id) { return lasting<Places>().at(id).key; }

PlaceId note_frames(Thread& thread) {
  if (thread.stack.fp == nullptr) return callee_place(thread, {}, nullptr);
  thread.stack.add_notes();
  static std::vector<Slot*> waiting;
  Frame frame = thread.stack.top();
  Frame caller = frame.caller();
  for (; caller.fp != nullptr && !is_noted(caller.fp); caller = frame.caller()) {
    waiting.push_back(frame.fp);
    frame = caller;
  }
  for (;;) {
    const PlaceId place = notes_of(thread, frame.fp).place = callee_place(thread, caller, frame.method());
    mark_as_noted(frame.fp);
    if (waiting.empty()) return place;
    frame.fp = waiting.back();
    waiting.pop_back();
    caller = frame.caller();
  }
}

PlaceId current_place() {
  Thread& thread = *current_thread;
  const PlaceId start = innermost_frame_place(thread);
  if (thread.stack.fp == nullptr) return start;
  const bool is_linkage = thread.stack.is_in_linkage_frame();
  const auto detail = static_cast<uint32_t>(is_linkage);
  if (const auto known = instruction_places.find<uint64_t>(thread.stack.pc, start, detail)) return known - 1;
  const PlaceId place = place_id(standing_place(thread.stack.top(), start, is_linkage));
  instruction_places.insert(thread.stack.pc, start, detail, uint64_t{place} + 1);
  return place;
}

PlaceId nearby_place(size_t most_methods) {
  std::vector<Position> calls;
  for (const Position position : CallStack(frames_of(current_actor()))) {
    calls.push_back(position);
    if (method_record(method_id(*position.method)).is_in_focus && --most_methods == 0) break;
  }
  Place place;
  std::for_each(calls.rbegin(), calls.rend(), [&](const Position& call) {
    const MethodId method = method_id(*call.method);
    if (!method_record(method).is_in_focus) {
      if (place.via == kNoMethod || place.via == kGeneratedCode) place.via = method;
      return;
    }
    place = place.entering(method);
    const Body* body = call.method->body;
    place = place.at_line(body != nullptr && body->version.number == call.version ? charged_line(*body, call.bci)
                                                                                  : call.line());
  });
  return place_id(place);
}

void review_places() {
  review_focus_of_methods();
  forget_sites();
  for (Thread* thread : live_threads()) forget_notes(thread->stack);
  for (Continuation* continuation : unmounted_continuations()) continuation->revise_frames(forget_notes);
}

}  // namespace peep::vm
