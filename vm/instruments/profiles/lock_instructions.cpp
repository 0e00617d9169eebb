// Instructions inside java.util.concurrent's own methods that tell the lock profile what they do.
#include "interp/handlers/dispatch.h"
#include "interp/translate/translation.h"
#include "vm/instruments/profiles/concurrent_locks.h"
#include "vm/jdk/common/gates.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/threads/wait_graph.h"
#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

struct MethodProbes {
  std::optional<LockProbe> at_entry{}, at_return{};
};

MethodProbes probes_for(const Method& method) {
  using enum LockProbe;
  if (!landmarks::is_concurrency_class(*method.owner)) return {};
  if (is_lock_queue(method)) return {queueing, queueing_over};
  if (landmarks::tries_read_lock(method)) return {attempt, read_result};
  if (landmarks::tries_gate(method)) return {attempt, gate_result};
  if (landmarks::drains_permits(method)) return {attempt, drain_result};
  if (landmarks::swaps_stamped_state(method)) return {stamped_change, stamped_changed};
  if (landmarks::releases_permits(method)) return {permit_release};
  return landmarks::releases_read_lock(method) ? MethodProbes{read_release} : MethodProbes{};
}

Instruction* run_lock_probe(Instruction* pc) {
  const Slot* fp = current_thread->stack.fp;
  note_lock_probe(static_cast<LockProbe>(pc->c), fp[pc->b], fp[pc->a]);
  return after(pc);
}

constexpr Extension kLockProbe{
    declare<Instruction>("lock_probe", {.a = operand::kInput, .b = operand::kInput, .c = operand::number("probe")}),
    detour<run_lock_probe>};

class LockProber final : public Prober {
 public:
  explicit LockProber(Translation& translation)
      : translation_(translation), probes_(probes_for(translation.method())) {}

  void at_entry() override {
    if (probes_.at_entry) emit(*probes_.at_entry, 0, translation_.method().argument_count > 1 ? 1 : 0);
  }

  void before_step(const Step& step) override {
    if (stores_in_stamped_lock(step)) emit(LockProbe::stamped_change, translation_.operand(1).reg, 0);
  }

  void after_putfield(const Step& step, uint16_t object, uint16_t value) override {
    if (synchronizer_class.is(*body_of(step).method.owner)) emit(LockProbe::owner_change, object, value);
    if (stores_in_stamped_lock(step)) emit(LockProbe::stamped_changed, 0, 0);
  }

  void before_return(uint16_t result) override {
    if (probes_.at_return) emit(*probes_.at_return, 0, result);
  }

 private:
  const Body& body_of(const Step& step) const { return *translation_.graph().scopes[step.scope].body; }

  bool stores_in_stamped_lock(const Step& step) const {
    if (step.opcode != Opcode::putfield) return false;
    const ConstantPool& pool = body_of(step).version.pool();
    return landmarks::is_stamped_lock(body_of(step).method.owner->name) &&
           landmarks::is_stamped_lock(pool.class_name(pool.member(step.operand).class_index));
  }

  void emit(LockProbe probe, uint16_t lock, uint16_t value) {
    Instruction& instruction = translation_.assembler().emit_aside(kLockProbe);
    instruction.a = value;
    instruction.b = lock;
    instruction.c = static_cast<int32_t>(probe);
  }

  Translation& translation_;
  MethodProbes probes_;
};

}  // namespace

void probe_concurrent_locks() {
  events::translating.listen(
      [](Translation& translation) { translation.add(std::make_unique<LockProber>(translation)); });
  // An inlined method has no entry and no return of its own.
  events::inlining.listen([](const Method& callee, bool& is_allowed) { is_allowed &= !probes_for(callee).at_entry; });
}

}  // namespace peep::vm
