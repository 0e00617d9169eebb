#include "vm/instruments/races/traces.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "stats/plumbing/text.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/profiles/methods.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/profiles/site_table.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/jdk/common/apart.h"
#include "vm/jdk/since21/scheduling.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"

namespace peep::vm::races {
namespace {

using Work = Stance::Work;

// By name, so that it outlives its class.
struct Call {
  MethodId method;
  int32_t line;
  std::optional<Behalf> behalf{};  // none if it passes its caller's on
  std::optional<Mode> unsafe_mode{};
  bool is_initializer = false, is_linkage = false;
  uint32_t users_line = 0;
};

// What a site's calls make of a Concern.
struct Passage {
  std::optional<Behalf> behalf;
  std::array<Work, 3> work{Work::program, Work::linkage, Work::guest};
};

struct Traces {
  std::vector<Passage> passages{{}};
  std::vector<std::vector<Call>> sites{{}};    // the outermost call first
  std::unordered_map<uint32_t, Call> methods;  // by selector
  Pool<Callers> callers;
  std::unordered_map<const Thread*, std::vector<CallersId>> frames;
  bool has_virtual_threads = false;
};
Traces* traces = nullptr;
constinit SiteTable call_sites;

Call describe_method(const Method& method) {
  using enum landmarks::Sharing;
  Call call{method_id(method), 0};
  call.is_linkage = ApartMethods::contain(method) || landmarks::schedules_virtual_thread(method);
  if (is_users(*method.owner)) {
    call.behalf = behalf_of_user(*method.owner);
    call.is_initializer = method.name == "<clinit>";
  } else if (const landmarks::Sharing sharing = landmarks::sharing_of(method); sharing == own_business) {
    call.behalf = Behalf::library;
  } else if (sharing == lock_free) {
    call.behalf = Behalf::lock_free;
  } else if (landmarks::is_unsafe(*method.owner)) {
    call.unsafe_mode = landmarks::mode_of_unsafe_method(method.name);
  }
  return call;
}

const Call& call_of(const Method& method) {
  const auto [known, is_new] = traces->methods.try_emplace(method.selector);
  if (is_new) known->second = describe_method(method);
  return known->second;
}

Call call_at(const Body& body, uint16_t bci) {
  const Method& method = body.method;
  Call call = call_of(method);
  call.line = Position::in(body, bci).line();
  if (call.behalf >= Behalf::skipped) {
    const Class& author = author_of(*method.owner);
    call.users_line = 1 + name_id(fmt::format("{}/{}:{}", author.package(), author.source_file(), call.line));
  }
  return call;
}

Work work_within(const Call& call, Work outer) {
  if (call.is_linkage) return Work::linkage;
  if (call.behalf < Behalf::skipped || outer == Work::program) return outer;
  return call.is_initializer ? Work::program : Work::guest;
}

void pass_through(Stance& stance, const Call& call) {
  if (call.behalf) stance.behalf = *call.behalf;
  if (call.unsafe_mode && !stance.is_in_unsafe) stance.mode = *call.unsafe_mode;
  stance.is_in_unsafe = call.unsafe_mode.has_value();
  stance.work = work_within(call, stance.work);
  if (call.users_line == 0) return;
  // A method reference has no line, and says less than the call that ran it.
  if (call.method != kGeneratedCode || stance.line == 0) stance.line = call.users_line;
}

SiteId site_of_call(Frame caller) {
  if (caller.method() == nullptr) return 0;
  if (const auto known = call_sites.find<uint64_t>(caller.pc, 0, 0)) return known;
  const Code* code = caller.code();
  if (code == nullptr) return 0;
  const Code::Site site = caller.site(*code);
  return call_sites.insert<uint64_t>(caller.pc, 0, 0, site_in(*code, site.scope, site.bci));
}

// A method that calls itself twice would otherwise have as many stacks as calls.
CallersId add_callers(Callers callers) {
  constexpr int kLongestRecursion = 12;
  Pool<Callers>& pool = traces->callers;
  const bool is_users_site = callers.site != 0 && traces->sites[callers.site].front().users_line != 0;
  CallersId at = is_users_site ? callers.outer : 0;
  for (int left = kLongestRecursion; left > 0 && at != 0; --left, at = pool[at].outer) {
    if (pool[at].site != callers.site || pool[at].stance != callers.stance) continue;
    return pool[at].is_folded ? at : pool.add({pool[at].outer, callers.site, callers.stance, true});
  }
  return pool.add(callers);
}

// A continuation's trace starts at its own first frame.
bool is_mounting_frame(Frame frame) { return frame.pc == &CallTail::before(engine::continuation_return_address()); }

[[gnu::noinline]] CallersId find_callers(Frame caller, CallersId outer, bool is_linkage) {
  if (is_mounting_frame(caller)) return 0;
  const SiteId site = site_of_call(caller);
  Stance stance = stance_at(site, outer);
  if (is_linkage) stance = {.work = Work::linkage};
  return site != 0 || is_linkage ? add_callers({outer, site, stance}) : outer;
}

[[gnu::always_inline]] inline CallersId callers_above(const Stack& stack, Frame caller) {
  if (caller.fp == nullptr) return 0;
  const size_t index = stack.index_of(caller.fp);
  const CallersId outer = (*frame_callers)[index];
  const bool is_linkage = !stack.linkage_frames.empty() && std::ranges::binary_search(stack.linkage_frames, index);
  // An entry frame has no pc of its own.
  const void* const pc = caller.method() != nullptr ? caller.pc : nullptr;
  const uint64_t key = key_of_call(outer, is_linkage);
  KnownCallers& known = known_callers_at(pc, key);
  if (known.pc != pc || known.key != key) known = {pc, key, find_callers(caller, outer, is_linkage)};
  return known.callers;
}

[[gnu::always_inline]] inline Frame caller_of(Slot* fp) {
  if (frame_method(fp) == nullptr) return Frame{fp, nullptr}.caller();
  const CallTail& tail = CallTail::before(frame_return_address(fp));
  return {advance_bytes(fp, -ptrdiff_t{tail.frame_offset}), &tail};
}

void drop_notes(const FrameRange& frames) {
  for (Frame frame = frames.top; frame.fp != frames.floor; frame = frame.caller()) {
    mark_as_unnoted(frame.fp, Notes::elsewhere);
  }
}

std::string format_call(const Call& call) {
  const MethodRecord& method = method_record(call.method);
  std::string place = method.file.empty() ? "Unknown Source" : method.file;
  if (!method.file.empty() && call.line >= 0) place += fmt::format(":{}", call.line);
  return "\tat " + stats::escape_for_terminal(fmt::format("{}({})", method.qualified_name(), place)) + "\n";
}

}  // namespace

Behalf behalf_of_user(const Class& cls) {
  const Class& author = author_of(cls);
  return is_subject(author) && is_in_focus(author) ? Behalf::program : Behalf::skipped;
}

SiteId site_in(const Code& code, uint8_t scope, uint16_t bci) {
  std::vector<Call> calls;
  for (;; bci = code.scopes[scope].caller_bci, scope = code.scopes[scope].caller) {
    if (const Body* body = code.scopes[scope].body) calls.insert(calls.begin(), call_at(*body, bci));
    if (scope == 0) break;
  }
  Passage& passage = traces->passages.emplace_back();
  for (const Call& call : calls) {
    if (call.behalf) passage.behalf = call.behalf;
    for (Work& work : passage.work) work = work_within(call, work);
  }
  traces->sites.push_back(std::move(calls));
  return traces->sites.size() - 1;
}

Stance stance_at(SiteId site, CallersId callers) {
  Stance stance = traces->callers[callers].stance;
  for (const Call& call : traces->sites[site]) pass_through(stance, call);
  return stance;
}

Concern concern_at(SiteId site, CallersId callers) {
  const Stance& outer = traces->callers[callers].stance;
  const Passage& passage = traces->passages[site];
  return {passage.work[static_cast<size_t>(outer.work)], passage.behalf.value_or(outer.behalf)};
}

std::string format_trace(SiteId site, CallersId callers) {
  constexpr int kMostLines = 32;
  std::string text;
  int lines = 0;
  for (Callers at{callers, site};; at = traces->callers[at.outer]) {
    const std::vector<Call>& calls = traces->sites[at.site];
    for (size_t i = calls.size(); i-- > 0;) {
      if (calls[i].method == kGeneratedCode) continue;
      if (++lines > kMostLines) return text + "\t...\n";
      text += format_call(calls[i]);
    }
    if (at.is_folded) text += "\t... (recursion)\n";
    if (at.outer == 0) return text;
  }
}

CallersId note_callers() {
  static std::vector<Slot*> waiting;
  const Stack& stack = current_thread->stack;
  if (frame_callers->size() < stack.capacity()) frame_callers->resize(stack.capacity());
  Slot* fp = stack.fp;
  Frame caller = caller_of(fp);
  for (; caller.fp != nullptr && !is_noted(caller.fp, Notes::elsewhere); caller = caller_of(fp)) {
    waiting.push_back(std::exchange(fp, caller.fp));
  }
  for (;;) {
    const CallersId callers = (*frame_callers)[stack.index_of(fp)] = callers_above(stack, caller);
    mark_as_noted(fp, Notes::elsewhere);
    if (waiting.empty()) return callers;
    fp = waiting.back();
    waiting.pop_back();
    caller = caller_of(fp);
  }
}

bool is_synchronizing() {
  const Stack& stack = current_thread->stack;
  // Under the explorer, what counts apart has no place among the jobs of linkage.
  if (stack.linkage_frames.empty() && events::steering == nullptr && !traces->has_virtual_threads) return true;
  if (stack.is_in_linkage_frame()) return false;
  if (stack.fp == nullptr) return true;
  const Work outer = traces->callers[running_callers()].stance.work;
  const Method* method = frame_method(stack.fp);
  return (method != nullptr ? work_within(call_of(*method), outer) : outer) != Work::linkage;
}

void follow_frames() {
  traces = new Traces;
  traces->callers.add({});
  events::slice_began.listen([] { frame_callers = &traces->frames[current_thread]; });
  events::switching.listen([](Thread& thread) {
    if (thread.state == Thread::State::finished) traces->frames.erase(&thread);
  });
  events::actor_changing.listen([](Actor& /*next*/) { traces->has_virtual_threads = true; });
  events::unmounting.listen(drop_notes);
  events::code_discarded.listen(retire_code);
  events::classes_unloading.listen([](std::span<Class* const> /*classes*/) { forget_sites(); });
}

Pool<Callers>& callers_pool() { return traces->callers; }

void mark_callers(CallersId callers) {
  while (traces->callers.try_mark(callers)) callers = traces->callers[callers].outer;
}

void sweep_callers() {
  traces->callers.sweep();
  known_callers = {};
  for (const Thread* thread : live_threads()) drop_notes({thread->stack.top()});
}

}  // namespace peep::vm::races
