// A method is translated plainly at its first call. That code counts its entries and loops, and its call sites
// remember their receivers. Once it is hot it is translated again, with what it has learnt: small callees are
// inlined, instructions are quickened ahead and fused. Running frames move over at their next loop header.
//
// A call whose target varies is sampled. If it proves to have a few usual ones, or its guards often fail, the method is
// optimised once more. That may lay bare further such calls, as each part of a method handle does.
//
// All of this follows counts, never the clock, so it happens at the same point in every run.
#include <fmt/core.h>

#include "interp/engine/stale_code.h"
#include "interp/handlers/entries.h"
#include "interp/handlers/slow_paths.h"
#include "interp/handlers/targets.h"
#include "interp/translate/call_record.h"
#include "interp/translate/history.h"
#include "interp/translate/inlining.h"
#include "interp/translate/quickening.h"
#include "interp/translate/translator.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/classes/dynamic.h"
#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/log.h"
#include "vm/runtime/threads/stack.h"

namespace peep::vm {
namespace {

// Of one method: for loops that had not run yet, and for calls that have been sampled.
constexpr unsigned kMaxTranslations = 24;
constexpr uint32_t kNoMoreSamples = INT32_MIN;

void translate_and_install(Body& body, Tier tier) {
  std::unique_ptr<Code> code = translate(body, tier);
  PEEP_LOG(translate, "{} {}: {} bytes, {} registers, {} calls inlined",
           tier == Tier::plain ? "translated" : "optimised", body.method.source_name(), code->words.size() * 8,
           code->frame_slots, code->scopes.size() - 1);
  body.install(std::move(code));
}

unsigned translation_count(const Code* code) {
  return code == nullptr ? 0 : 1 + translation_count(code->previous.get());
}

bool may_optimize_again(const Code& running) {
  return &running == running.scopes[0].body->code() && translation_count(&running) < kMaxTranslations;
}

// The method that the call is about to run, and the class of its receiver if that decides. Null if it is not known.
std::pair<Method*, uint32_t> target_of(const CallInstruction& call, const Body& caller, Slot* fp) {
  const bool is_linker = is_handler_of(Op::call_linker, call.run);
  if (is_linker && call.target->entry == engine::first_call_entry()) return {};  // see ops::handle_offsets
  const Method& named = is_linker ? *call.target : dispatched_method(caller.version, call.tail.constant);
  const uint16_t* arguments = call.argument_list(named.argument_count);
  const auto first = fp[arguments[0]].as<Ref>(), last = fp[arguments[named.argument_count - 1]].as<Ref>();
  switch (dispatch_of_linker(named)) {
    case Dispatch::handle:
      return {ops::linked_target<Dispatch::handle>(first, last), 0};
    case Dispatch::virtual_member:
      return {ops::linked_target<Dispatch::virtual_member>(first, last), 0};
    case Dispatch::static_member:
    case Dispatch::special_member:
      return {ops::linked_target<Dispatch::static_member>(first, last), 0};
    default:
      return {ops::cached_target(first, named.selector), ops::class_id_of(first)};
  }
}

void optimize_again(Code& running) {
  Body& body = *running.scopes[0].body;
  translate_and_install(body, Tier::optimized);
  // Optimised loops do not count, so a frame in one would never move over by itself.
  if (std::ranges::count(running.sites, pseudo::kLoopHeader, &Code::Site::operation) != 0) engine::make_stale(running);
}

void take_sample(Code& running, CallInstruction& call, Slot* fp) {
  call.key = kNoMoreSamples;
  if (!running.is_optimized || !may_optimize_again(running)) return;

  const Code::Site site = running.site_at(&call);
  CallRecord& record = CallRecords::of(running.scopes, site.scope, site.bci);
  const bool is_behind_guards = std::ranges::any_of(running.inlined_scopes(), [&](const Code::Scope& scope) {
    return scope.caller == site.scope && scope.caller_bci == site.bci;
  });
  if (record.is_complete() && !is_behind_guards) return;
  call.key = -(warm_up_count() / 4 + 1);
  if (is_behind_guards) {
    if (record.add_miss()) optimize_again(running);
  } else if (const auto [target, receiver_class] = target_of(call, *running.scopes[site.scope].body, fp); target) {
    record.add(*target, receiver_class);
    if (Inlining::would_use_record(running.scopes, site.scope, record)) optimize_again(running);
  }
}

}  // namespace

Instruction* sample_call(Instruction* pc) {
  const Stack& stack = current_thread->stack;
  take_sample(*stack.top().code(), as<CallInstruction>(pc), stack.fp);
  leave_stale_code();
  return stack.pc;
}

void engine::clear_caches() {
  clear_answers();
  for_each_class([](Class& cls) {
    cls.for_each_body([](const Body& body) {
      body.for_each_code([](Code& code) { code.forget_dead_classes(); });
      if (body.call_records != nullptr) body.call_records->forget_dead_classes();
    });
  });
}

void engine::translate_ahead(Method& method) {
  if (method.code() == nullptr) translate_and_install(method.current_body(), Tier::plain);
}

Instruction* prepare_first_call(Instruction* pc) {
  Thread& thread = *current_thread;
  Method& method = *frame_method(thread.stack.fp);
  if (method.is(acc::kAbstract)) raise(errors::kAbstractMethod, fmt::format("'{}'", method.source_name()));
  link(*method.owner);
  if (method.entry == pc) {
    if (method.is(acc::kNative)) {
      method.builtin = find_builtin(method);
      method.entry = native_entry(method);
    } else {
      translate_and_install(method.current_body(), Tier::plain);
    }
  }
  thread.stack.reserve(method.frame_slots);
  return method.entry;
}

Instruction* enter_optimized_code(Instruction* pc) {
  Thread& thread = *current_thread;
  const Code& running = *Frame{thread.stack.fp, pc}.code();
  Body& body = *running.scopes[0].body;
  const Code::Site site = running.site_at(pc);
  if (body.code() == nullptr) {
    translate_and_install(body, Tier::plain);  // the running code has been retired
  } else if (may_optimize_again(running)) {
    translate_and_install(body, Tier::optimized);
  }
  Code& latest = *body.code();
  Instruction* next = site.operation == pseudo::kLoopHeader ? find_loop_header(latest, site.bci) : latest.at(0);
  if (next == nullptr || next == pc) {
    pc->c = INT32_MAX;
    return after(pc);
  }
  pc->c = 0;
  // Every translation numbers the method's own locals alike, and the operand stack is empty here.
  thread.stack.reserve(latest.frame_slots);
  if (site.operation == pseudo::kLoopHeader) events::frame_moved(latest);
  return next;
}

}  // namespace peep::vm
