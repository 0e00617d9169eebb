// A method is translated plainly at its first call. That code counts its entries and loops, and its call sites
// remember their receivers. Once it is hot it is translated again, with what it has learnt: small callees are
// inlined, instructions are quickened ahead and fused. Running frames move over at their next loop header.
//
// All of this follows counts, never the clock, so it happens at the same point in every run.
#include <fmt/core.h>

#include "interp/handlers/entries.h"
#include "interp/handlers/slow_paths.h"
#include "interp/translate/history.h"
#include "interp/translate/translator.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/log.h"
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

}  // namespace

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
  } else if (&running == body.code() && translation_count(&running) < kMaxTranslations) {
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
