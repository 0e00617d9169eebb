#include "vm/instruments/debugger/stops/probes.h"

#include <algorithm>
#include <unordered_map>

#include "interp/engine/stale_code.h"
#include "interp/translate/translation.h"
#include "vm/instruments/debugger/stops/probe_instructions.h"
#include "vm/instruments/debugger/stops/probe_passing.h"
#include "vm/instruments/debugger/stops/requests.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/classes/copies.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm::debugger {
namespace {

// Of the translations that have any. A method that needs probes of its own is not inlined.
using ProbesByCode = std::unordered_map<const Code*, Needs>;

bool is_failure_due = false;

bool has_all_probes() { return !options().peep.schedule.empty() || options().peep.races; }

const Needs& probes_in(const Code& code) {
  static const Needs none;
  const auto found = lasting<ProbesByCode>().find(&code);
  return found != lasting<ProbesByCode>().end() ? found->second : none;
}

const Needs& current_needs_of(const Body& body) {
  static const Body* last_body = nullptr;
  static uint32_t last_revision = 0;
  const bool is_new_body = std::exchange(last_body, &body) != &body;
  if (std::exchange(last_revision, probe_revision) != probe_revision || is_new_body) lasting<Needs>() = needs_of(body);
  return lasting<Needs>();
}

void probe_translation(Translation& translation) {
  const bool wants_all = translation.is_resumption() || has_all_probes();
  Needs needs = wants_all ? Needs{.is_everywhere = true} : needs_of(translation.body());
  if (!needs.is_everywhere) translation.keep_blueprint();
  if (needs.is_empty()) return;
  translation.store_locals_on_time();
  translation.add(new_prober(translation, std::move(needs)));
}

bool lacks_probes(Code& code) {
  if (code.blueprint == nullptr || code.is_stale) return false;
  const auto is_needy = [](const Code::Scope& scope) {
    return scope.body != nullptr && !needs_of(*scope.body).is_empty();
  };
  return !probes_in(code).covers(current_needs_of(*code.scopes[0].body)) ||
         std::ranges::any_of(code.inlined_scopes(), is_needy);
}

// At a loop's header a frame can move on to its method's latest code.
void check_frames(const Stack& stack) {
  const Code* last = nullptr;
  for (Frame frame = stack.top(); frame.fp != nullptr; frame = frame.caller()) {
    Code* code = frame.code();
    if (code == nullptr || std::exchange(last, code) == code) continue;
    Body& body = *code->scopes[0].body;
    if (lacks_probes(*code) || (body.code() != nullptr && lacks_probes(*body.code()))) drop_optimized_code(body);
  }
}

// Plain code is left soon enough by itself.
void shed_idle_probes(const Code& code) {
  Body& body = *code.scopes[0].body;
  if (code.is_optimized && !has_all_probes()) drop_optimized_code(body);
}

void forget_probes(const Code& code) { lasting<ProbesByCode>().erase(&code); }

}  // namespace

void add_probes() {
  events::translating.listen(probe_translation);
  events::inlining.listen(
      [](const Method& callee, bool& is_allowed) { is_allowed &= needs_of(*callee.body).is_empty(); });
  events::static_quickened.listen(announce_quickened_access);
  events::code_discarded.listen([](Code& code) { forget_probes(code); });
  events::class_redefined.listen([](const Class& /*cls*/) { ++probe_revision; });
  events::classes_unloading.listen([](std::span<Class* const> classes) {
    for (const Class* cls : classes) cls->for_each_body([](const Body& body) { body.for_each_code(forget_probes); });
    ++probe_revision;
  });
}

void note_probes(const Code& code, Needs probed) { lasting<ProbesByCode>()[&code] = std::move(probed); }

// A step into any method would otherwise throw all code away, so each method is checked only when it is next called.
void revise_probes() {
  ++probe_revision;
  if (has_all_probes()) return;
  for_each_class([](Class& cls) {
    for (Method& method : cls.methods) {
      if (method.code() != nullptr && method.entry != checking_entry()) method.entry = checking_entry();
    }
  });
  for (const Thread* thread : live_threads()) check_frames(thread->stack);
  for_each_unmounted_stack([](const Stack& stack, size_t /*count*/) { check_frames(stack); });
}

Instruction* check_entry(Instruction* pc) {
  Stack& stack = current_thread->stack;
  Method& method = *frame_method(stack.fp);
  if (method.entry == pc && lacks_probes(*method.code())) drop_optimized_code(*method.body);
  if (method.entry == pc) method.entry = method.code()->at(0);
  stack.reserve(method.frame_slots);
  return method.entry;
}

void silence_probes() {
  first_probed_tick = INT64_MAX;
  event_requests().clear();
  events::translating.listen(probe_translation, false);
}

void fail_at_next_probe() {
  is_failure_due = true;
  ++probe_revision;
}

Instruction* pass_probe(Instruction* pc) {
  if (ticks() < first_probed_tick && !is_failure_due) return after<Probe>(pc);
  auto& probe = as<Probe>(pc);
  Stack& stack = current_thread->stack;
  const Code& code = *stack.top().code();
  const Body& body = *code.scopes[code.site_at(pc).scope].body;
  if (probe.idle_since == probe_revision) {
    shed_idle_probes(code);
  } else if (is_failure_due || current_needs_of(body).has(probe.bci)) {
    announce_probe(probe, body, std::exchange(is_failure_due, false));
  } else {
    probe.idle_since = probe_revision;
  }
  if (!code.is_stale) return after<Probe>(pc);
  leave_stale_code();
  return stack.pc;
}

}  // namespace peep::vm::debugger
