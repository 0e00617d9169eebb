// Emits the bytecodes profile's instructions, one at the start of each stretch of code, and
// writes down what each stretch holds. See vm/instruments/profiles/bytecodes.h.
#pragma once

#include <optional>
#include <unordered_map>

#include "interp/translate/assembler.h"
#include "interp/translate/flow_graph.h"
#include "vm/instruments/profiles/bytecodes.h"

namespace peep::vm {

class Counting final : public Prober {
 public:
  Counting(const FlowGraph& graph, Assembler& code);

  void at_block(const Block& block) override;
  void at_site(const Step& step, uint32_t offset) override;
  void at_inlined_call(uint8_t scope) override;
  void at_branch() override { is_stretch_open_ = false; }
  void at_side_exit(const Block& target) override;

  void before_layout() override { count_up_to(block_->end_bci); }
  Fusion find_fusion(std::span<const Handler> run) const override;
  void after_layout(Code& finished) override;

 private:
  void begin_stretch(const Block& block);
  void count_up_to(uint32_t end_bci);
  void add_piece(uint8_t scope, uint32_t bci, uint16_t bytecodes, uint16_t calls);

  const FlowGraph& graph_;
  Assembler& code_;
  CountingPlan plan_;
  std::optional<uint32_t> entry_offset_;  // none in a resumption
  std::unordered_map<const Block*, CountingPlan::Stop> side_exits_;
  const Block* block_ = nullptr;
  uint32_t next_bci_ = 0;        // the block's first instruction that is in no piece yet
  uint32_t counter_offset_ = 0;  // of the stretch's counting instruction
  bool is_stretch_open_ = false;
  bool is_piece_open_ = false;
};

}  // namespace peep::vm
