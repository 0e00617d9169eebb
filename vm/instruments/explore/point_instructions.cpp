// Puts the switch points into translated code.
#include "interp/handlers/dispatch.h"
#include "interp/translate/translation.h"
#include "vm/instruments/explore/points.h"
#include "vm/instruments/explore/spurious_wakes.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/options.h"

namespace peep::vm::explore {
namespace {

struct PointInstruction {
  Handler run;
  Point point;
};

// Returns to engine::run, with the thread's state as it was saved.
Instruction leave_interpreter{[](Instruction* /*pc*/, Slot* /*fp*/, Carried /*carried*/) {}, 0, 0, 0};

// A thread that is switched out stands just past the point, whose site still describes its frame.
Instruction* pass_point(Instruction* pc) {
  if (!reach(as<PointInstruction>(pc).point) && !engine::may_run_stale_code) return after<PointInstruction>(pc);
  current_thread->stack.pc = after<PointInstruction>(pc);
  return &leave_interpreter;
}

constexpr Extension kSwitchPoint{declare<PointInstruction>("switch_point", {}), detour<pass_point>};

// It stands before the call of a wait.
struct WaitInstruction {
  Handler run;
  uint32_t key;
  uint16_t distance;  // to that call
  landmarks::SpuriousWait wait;
};

// Inlined, its escaping lambda would keep the handler from ending in a jump.
[[gnu::noinline]] Instruction* offer_spurious_wake(Instruction* pc) {
  const auto& offer = as<WaitInstruction>(pc);
  Instruction* const call = displaced(pc, offer.distance);
  const uint16_t* arguments = as<CallInstruction>(call).arguments;
  const CallTail& tail = as<CallInstruction>(call).tail;
  Slot* fp = current_thread->stack.fp;
  if (!wakes_spuriously(offer.wait, offer.key, [&](size_t i) { return fp[arguments[i]]; }))
    return after<WaitInstruction>(pc);
  if (offer.wait == landmarks::SpuriousWait::timed_condition) fp[tail.result] = Slot::of(true);
  if (offer.wait == landmarks::SpuriousWait::nanos_on_condition) fp[tail.result] = fp[arguments[1]];
  return after<CallInstruction>(call);
}

constexpr Extension kSpuriousWake{declare<WaitInstruction>("spurious_wake", {}), detour<offer_spurious_wake>};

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
    if (point->is_subjects && is_between(step.opcode, Opcode::invokevirtual, Opcode::invokeinterface))
      before_call(step);
  }

  void after_step(const Step& /*step*/) override {
    if (!wait_offset_) return;
    Assembler& code = translation_.assembler();
    const uint32_t offset = *std::exchange(wait_offset_, std::nullopt);
    as<WaitInstruction>(&code.emitted_at(offset)).distance = code.size() - sizeof(CallInstruction) - offset;
    code.note_way_in();
  }

 private:
  void before_call(const Step& step) {
    const ConstantPool& pool = translation_.body().version.pool();
    const MemberRef callee = pool.member(step.operand);
    const landmarks::SpuriousWait wait = landmarks::spurious_wait(pool.class_name(callee.class_index), callee);
    if (wait == landmarks::SpuriousWait::none) return;
    const unsigned count = parameter_count(callee.descriptor) + (step.opcode == Opcode::invokestatic ? 0 : 1);
    for (unsigned i = 0; i < count; ++i) translation_.in_register(count - 1 - i);
    wait_offset_ = translation_.assembler().size();
    auto& offer = translation_.assembler().emit<WaitInstruction>(kSpuriousWake);
    offer.key = key_of_choice(translation_.method(), step.bci);
    offer.wait = wait;
  }

  void emit(const Point& point) { translation_.assembler().emit<PointInstruction>(kSwitchPoint).point = point; }

  Translation& translation_;
  std::optional<uint32_t> wait_offset_;
};

void skip_count(Instruction* pc, Slot* fp, Carried carried) { dispatch(after(pc), fp, carried); }

}  // namespace

// Loops still count, so a long run's hot code is optimised all the same. That changes no schedule.
void stop_counting_calls() {
  if (!options().peep.print_code.empty()) return;
  for_each_class([](const Class& cls) {
    for (const Method& method : cls.methods) {
      Code* code = method.code();
      if (code == nullptr || code->sites.empty() || code->sites.front().operation == Code::kLoopHeader) continue;
      if (is_handler_of(Op::warm_up, code->at(0)->run)) code->at(0)->run = skip_count;
    }
  });
}

void add_switch_points() {
  events::translating.listen(
      [](Translation& translation) { translation.add(std::make_unique<PointProber>(translation)); });
  // So each step is the translated method's own.
  events::inlining.listen([](const Method& /*callee*/, bool& is_allowed) { is_allowed = false; });
}

}  // namespace peep::vm::explore
