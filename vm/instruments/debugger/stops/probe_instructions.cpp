#include "vm/instruments/debugger/stops/probe_instructions.h"

#include <utility>

#include "interp/handlers/dispatch.h"
#include "interp/translate/translation.h"
#include "vm/classfile/bytecode.h"

namespace peep::vm::debugger {
namespace {

struct PassProbe {
  PEEP_OPERATION(pc, fp, carried) {
    auto& probe = as<Probe>(pc);
    if (probe.idle_since != probe_revision || ++probe.idle_passes == 0) [[unlikely]]
      return detour<pass_probe>(pc, fp, carried);
    Next::go(after<Probe>(pc), fp, carried);
  }
};

constexpr Extension kDebuggersProbe{declare<Probe>("debugger_probe", {}), handle<PassProbe>};

Instruction entry_to_check{detour<check_entry>, 0, 0, 0};

// It goes by the bytecodes that each block stands for. Those of a block that a frame resumes in begin after the one at
// which it stood, so no probe is passed twice.
class DebuggersProber final : public Prober {
 public:
  DebuggersProber(Translation& translation, Needs needs)
      : translation_(translation), graph_(translation.graph()), needs_(std::move(needs)) {}

  void at_block(const Block& block) override {
    block_ = &block;
    next_bci_ = block.first_bci;
    next_step_ = block.first_step;
  }

  void before_step(const Step& step) override {
    ++next_step_;
    if (step.scope == block_->scope) probe_up_to(step.bci, &step);
  }

  void at_block_end() override {
    if (next_step_ != block_->end_step) return probe_up_to(graph_.steps[next_step_].bci, &graph_.steps[next_step_]);
    if (block_->end_bci != 0) return probe_up_to(block_->end_bci - 1, nullptr);
    if (block_ != graph_.blocks.data() || !needs_.has(0) || !begins_with_merge()) return;
    translation_.add_site_after_steps(0);
    emit({.role = Probe::Role::entry});
  }

  void after_layout(Code& code) override { note_probes(code, std::move(needs_)); }

 private:
  bool begins_with_merge() const { return graph_.blocks[graph_.edges_of(graph_.blocks[0])[0].block].is_merge(); }

  // A `nop` or a `goto` is no step, and takes the site of the next step, or that of the block's end.
  void probe_up_to(uint32_t last_bci, const Step* step) {
    while (next_bci_ <= last_bci && next_bci_ < block_->end_bci) {
      const Bytecode bytecode = decode(graph_.bytecode[block_->scope], next_bci_);
      const auto bci = static_cast<uint16_t>(std::exchange(next_bci_, next_bci_ + bytecode.length));
      if (!needs_.has(bci)) continue;
      const bool is_first = bci == 0 && (block_->scope != 0 || !begins_with_merge());
      Probe probe{.bci = bci, .role = is_first ? Probe::Role::first_arrival : Probe::Role::arrival};
      load_operands(bytecode.opcode, probe);
      step != nullptr ? translation_.add_site(site_operation(*step)) : translation_.add_site_after_steps(bci);
      emit(probe);
    }
  }

  void load_operands(Opcode opcode, Probe& probe) {
    if (is_field_store(opcode) || is_between(opcode, Opcode::ireturn, Opcode::areturn)) {
      probe.value = translation_.in_register(0);
    }
    if (opcode == Opcode::getfield) probe.object = translation_.in_register(0);
    if (opcode == Opcode::putfield) probe.object = translation_.in_register(1);
  }

  // An asynchronous exception must keep away from the two ends of a lock, and knows them by their sites.
  static Opcode site_operation(const Step& step) {
    return step.opcode == Opcode::monitorenter || step.opcode == Opcode::monitorexit ? step.opcode : Opcode::nop;
  }

  void emit(Probe probe) {
    probe.run = kDebuggersProbe.handler;
    translation_.assembler().emit<Probe>(kDebuggersProbe) = probe;
  }

  Translation& translation_;
  const FlowGraph& graph_;
  Needs needs_;
  const Block* block_ = nullptr;
  uint32_t next_bci_ = 0, next_step_ = 0;
};

}  // namespace

std::unique_ptr<Prober> new_prober(Translation& translation, Needs needs) {
  return std::make_unique<DebuggersProber>(translation, std::move(needs));
}

Instruction* checking_entry() { return &entry_to_check; }

}  // namespace peep::vm::debugger
