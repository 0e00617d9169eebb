#include "interp/engine/stale_code.h"

#include "interp/handlers/dispatch.h"
#include "interp/translate/blueprint.h"
#include "interp/translate/translator.h"
#include "vm/runtime/classes/old_code.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

// Many frames can stand at one point, as in a recursion or a pool of threads.
Code& code_that_resumes(const Code& stale, const SitePoint& point) {
  Body& body = *stale.scopes[0].body;
  const uint64_t id = stale.blueprint->id_of(point);
  for (Code* code = body.retired_code(); code != nullptr; code = code->previous.get()) {
    if (code->resumed_point == id) return *code;
  }
  Code& code = body.add_retired(translate(body, stale.blueprint->resume_at(point, stale)));
  code.resumed_point = id;
  note_old_code_of(body.version.owner);
  return code;
}

Code& code_from_entry(Body& body) {
  if (body.code() == nullptr) body.install(translate(body, Tier::plain));
  return *body.code();
}

// The inlined calls that follow have not begun, even those that need no instruction, so it stands at the call's tail.
void leave_after_call(Instruction* pc) {
  current_thread->stack.pc = displaced(pc, -ptrdiff_t{sizeof(CallTail)});
  leave_stale_code();
}

}  // namespace

void engine::complete_blueprint(const Code& code) { code.blueprint->complete(code); }

void engine::make_stale(Code& code) {
  complete_blueprint(code);
  code.is_stale = may_run_stale_code = true;
  const SitePoints& points = code.blueprint->points();
  for (size_t site = 0; site < code.sites.size(); ++site) {
    const SitePoint& point = points.all()[site];
    if (!point.is_after_step()) continue;
    Instruction* next = code.at(code.sites[site].offset + sizeof(CallTail));
    next->run = stop_for<leave_after_call>;
    // The call may store its result straight in a local, on behalf of a step that will now come later or never.
    if (point.kind == SitePoint::Kind::after_result) {
      const_cast<CallTail&>(CallTail::before(next)).result = points.stack_at(point).back().reg;
    }
  }
}

void leave_stale_code() {
  const NoAllocation no_allocation;
  Stack& stack = current_thread->stack;
  const Code* code = stack.top().code();
  if (code == nullptr || !code->is_stale) return;
  const size_t site = &code->site_at(stack.pc) - code->sites.data();
  const bool has_begun = site != 0;
  Code& next = has_begun ? code_that_resumes(*code, code->blueprint->points().all()[site])
                         : code_from_entry(*code->scopes[0].body);
  stack.reserve_regardless(next.frame_slots);
  if (has_begun) {
    events::frame_interrupted(stack.top());
    events::frame_moved(next);
  }
  stack.pc = next.at(0);
}

}  // namespace peep::vm
