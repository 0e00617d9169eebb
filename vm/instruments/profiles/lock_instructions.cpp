// Instructions inside java.util.concurrent's own methods that tell the lock profile what they do.
#include "interp/handlers/dispatch.h"
#include "interp/translate/translation.h"
#include "vm/instruments/profiles/locks.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/threads/wait_graph.h"
#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

std::optional<LockProbe> probe_at_entry(const Method& method) {
  if (landmarks::is_queueing_method(method)) return LockProbe::queueing;
  if (landmarks::tries_read_lock(method)) return LockProbe::read_attempt;
  return landmarks::releases_read_lock(method) ? std::optional(LockProbe::read_release) : std::nullopt;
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
      : translation_(translation), at_entry_(probe_at_entry(translation.method())) {}

  void at_entry() override {
    if (at_entry_) emit(*at_entry_, 0, 0);
  }

  void after_putfield(const Step& step, uint16_t object, uint16_t value) override {
    if (synchronizer_class.is(*translation_.graph().scopes[step.scope].body->method.owner)) {
      emit(LockProbe::owner_change, object, value);
    }
  }

  void before_return(uint16_t result) override {
    if (at_entry_ == LockProbe::queueing) emit(LockProbe::queueing_over, 0, 0);
    if (at_entry_ == LockProbe::read_attempt) emit(LockProbe::read_result, 0, result);
  }

 private:
  void emit(LockProbe probe, uint16_t lock, uint16_t value) {
    Instruction& instruction = translation_.assembler().emit_aside(kLockProbe);
    instruction.a = value;
    instruction.b = lock;
    instruction.c = static_cast<int32_t>(probe);
  }

  Translation& translation_;
  std::optional<LockProbe> at_entry_;
};

}  // namespace

void probe_concurrent_locks() {
  events::translating.listen(
      [](Translation& translation) { translation.add(std::make_unique<LockProber>(translation)); });
  // An inlined method has no entry and no return of its own.
  events::inlining.listen([](const Method& callee, bool& is_allowed) { is_allowed &= !probe_at_entry(callee); });
}

}  // namespace peep::vm
