// Puts the switch points into translated code.
#include "interp/handlers/dispatch.h"
#include "interp/translate/translation.h"
#include "vm/instruments/explore/points.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"

namespace peep::vm::explore {
namespace {

struct PointInstruction {
  Handler run;
  Point point;
};

// Returns to engine::run, with the thread's state as it was saved.
Instruction leave_interpreter{[](Instruction* /*pc*/, Slot* /*fp*/, int64_t /*budget*/) {}, 0, 0, 0};

// A thread that is switched out stands just past the point, whose site still describes its frame.
Instruction* pass_point(Instruction* pc) {
  if (!reach(as<PointInstruction>(pc).point) && !engine::may_run_stale_code) return after<PointInstruction>(pc);
  current_thread->stack.pc = after<PointInstruction>(pc);
  return &leave_interpreter;
}

constexpr Extension kSwitchPoint{declare<PointInstruction>("switch_point", {}), detour<pass_point>};

class PointProber final : public Prober {
 public:
  explicit PointProber(Translation& translation) : translation_(translation) {}

  void at_entry() override {
    const std::optional<Point> point = point_at_entry(translation_.method());
    if (!point) return;
    translation_.add_entry_site();
    emit(*point);
  }

  void before_step(const Step& step) override {
    std::optional<Point> point = point_before(translation_.body(), step.bci, step.opcode, step.operand);
    if (!point) return;
    if (point->operands != 0) point->object = translation_.in_register(point->operands - 1);
    if (point->has_index()) point->index = translation_.in_register(point->operands - 2);
    // An asynchronous exception must keep away from the two ends of a lock, and knows them by their sites.
    const bool is_at_lock = step.opcode == Opcode::monitorenter || step.opcode == Opcode::monitorexit;
    translation_.add_site(is_at_lock ? step.opcode : Opcode::nop);
    emit(*point);
  }

 private:
  void emit(const Point& point) { translation_.assembler().emit<PointInstruction>(kSwitchPoint).point = point; }

  Translation& translation_;
};

}  // namespace

void add_switch_points() {
  events::translating.listen(
      [](Translation& translation) { translation.add(std::make_unique<PointProber>(translation)); });
  // So each step is the translated method's own.
  events::inlining.listen([](const Method& /*callee*/, bool& is_allowed) { is_allowed = false; });
}

}  // namespace peep::vm::explore
