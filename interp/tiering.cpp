#include "interp/tiering.h"

#include <fmt/core.h>

#include "interp/handlers/entries.h"
#include "interp/translate/translator.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/events.h"
#include "vm/runtime/log.h"
#include "vm/runtime/threads/stack.h"

namespace peep::vm {
namespace {

// A loop that had not run when its method was optimised still counts, and can have it translated once more.
constexpr unsigned kMaxTranslations = 12;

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

// The method's own instruction at this bci whose site matches, or null.
template <class Matches>
Instruction* find_instruction(Code& code, unsigned bci, Matches matches) {
  for (size_t tried = 0; tried < code.sites.size(); ++tried) {
    const Code::Site& site = code.sites[code.last_site_found];
    if (site.bci == bci && site.scope == 0 && matches(site.operation)) return code.at(site.offset);
    if (++code.last_site_found == code.sites.size()) code.last_site_found = 0;
  }
  return nullptr;
}

Instruction* find_loop_header(Code& code, unsigned bci) {
  return find_instruction(code, bci, [](Opcode operation) { return operation == pseudo::kLoopHeader; });
}

// Oldest first: beside an inlined call, a later translation's own call sees only the odd receivers.
CallProfile profile_in(Code* code, unsigned bci) {
  if (code == nullptr) return {};
  if (const CallProfile older = profile_in(code->previous.get(), bci); older.target != nullptr) return older;
  Instruction* found = find_instruction(*code, bci, [](Opcode operation) {
    // Not a call of an adapter: inlining one would leave out its appendix.
    return is_between(operation, Opcode::invokevirtual, Opcode::invokeinterface);
  });
  if (found == nullptr || as<CallInstruction>(found).target == nullptr) return {};
  const auto& call = as<CallInstruction>(found);
  for (const CallKind kind : {CallKind::static_, CallKind::direct, CallKind::monomorphic, CallKind::megamorphic}) {
    // Once its class has been unloaded, a monomorphic call's target is no longer safe to look at.
    if (kind == CallKind::monomorphic && call.key == 0) continue;
    for (unsigned arguments = 0; arguments <= CallInstruction::kInlineArguments + 1; ++arguments) {
      if (call.run == select::call(kind, arguments)) return {call.target, kind, call.key};
    }
  }
  return {};
}

}  // namespace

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
  Method& method = *frame_method(thread.stack.fp);
  const Code& running = *Frame{thread.stack.fp, pc}.code();
  const Code::Site site = running.site_at(pc);
  if (&running == method.code() && translation_count(&running) < kMaxTranslations) {
    translate_and_install(*method.body, Tier::optimized);
  }
  Instruction* next = site.operation == pseudo::kLoopHeader ? find_loop_header(*method.code(), site.bci) : method.entry;
  if (next == nullptr || next == pc) {
    pc->c = INT32_MAX;
    return after(pc);
  }
  pc->c = 0;
  // Every translation numbers the method's own locals alike, and the operand stack is empty here.
  thread.stack.reserve(method.frame_slots);
  if (site.operation == pseudo::kLoopHeader) events::frame_moved(*method.code());
  return next;
}

CallProfile profile_of_call(const Body& caller, unsigned bci) { return profile_in(caller.code(), bci); }

bool has_loop_run(const Body& body, unsigned header_bci) {
  const Instruction* header = find_loop_header(*body.code(), header_bci);
  return header == nullptr || header->run != select::plain(Plain::warm_up) || header->c != kWarmUpCount;
}

}  // namespace peep::vm
