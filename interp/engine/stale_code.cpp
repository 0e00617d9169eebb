#include "interp/engine/stale_code.h"

#include <algorithm>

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

void leave_at(const Code& stale, const SitePoint& point) {
  const NoAllocation no_allocation;
  Stack& stack = current_thread->stack;
  const bool has_begun = &point != stale.blueprint->points.all().data();
  Code& next = has_begun ? code_that_resumes(stale, point) : code_from_entry(*stale.scopes[0].body);
  stack.reserve_regardless(next.frame_slots);
  if (has_begun) {
    events::frame_interrupted(stack.top());
    events::frame_moved(next);
  }
  stack.pc = next.at(0);
}

// Where no instruction lies between sites, several have one offset.
std::span<const SitePoint> points_at(const Code& code, uint64_t offset) {
  return std::ranges::equal_range(code.blueprint->points.all(), offset, {}, &SitePoint::offset);
}

// The inlined calls that follow have not begun, even those that need no instruction.
void leave_after_call(Instruction* pc) {
  Stack& stack = current_thread->stack;
  stack.pc = displaced(pc, -ptrdiff_t{sizeof(CallTail)});
  const Code& code = *stack.top().code();
  const SitePoint& tail = points_at(code, code.offset_of(pc)).front();
  assert(tail.is_after_step());
  leave_at(code, tail);
}

}  // namespace

void engine::make_stale(Code& code) {
  code.is_stale = may_run_stale_code = true;
  const SitePoints& points = code.blueprint->points;
  for (const SitePoint& point : points.all()) {
    if (!point.is_after_step()) continue;
    Instruction* next = code.at(point.offset());
    next->run = stop_for<leave_after_call>;
    // The call may store its result straight in a local, on behalf of a step that will now come later or never.
    if (point.kind == SitePoint::Kind::after_result) {
      const_cast<CallTail&>(CallTail::before(next)).result = points.stack_at(point).back().reg;
    }
  }
}

// The frame has got as far as it can without running an instruction, which is also what its stack trace says.
void leave_stale_code() {
  const Frame frame = current_thread->stack.top();
  const Code* code = frame.code();
  if (code == nullptr || !code->is_stale) return;
  const std::span<const SitePoint> points = code->blueprint->points.all();
  leave_at(*code, std::ranges::upper_bound(points, code->offset_of(frame.pc), {}, &SitePoint::offset)[-1]);
}

void leave_stale_code_at_handler(const Code& code, const Code::Catch& handler) {
  const std::span<const SitePoint> points = points_at(code, handler.target);
  const auto start = std::ranges::find(points, SitePoint::Kind::handler_start, &SitePoint::kind);
  assert(start != points.end());
  leave_at(code, *start);
}

}  // namespace peep::vm
