// Emits the bytecodes profile's instructions, one at the start of each stretch of code that has no branch in it, and
// writes down what each stretch holds. See vm/instruments/profiles/bytecodes.h.
#pragma once

#include "interp/translate/assembler.h"
#include "interp/translate/flow_graph.h"
#include "vm/instruments/profiles/bytecodes.h"

namespace peep::vm {

class Counting {
 public:
  Counting(const FlowGraph& graph, Assembler& code);

  void begin_block(const Block& block);
  // A frame can stop in this step, at this offset of the assembler's.
  void note_site(const Step& step, uint32_t offset);
  // The inlined scope is entered.
  void note_call(uint8_t scope);
  // The next block begins a new stretch.
  void end_stretch() { is_stretch_open_ = false; }

  // Before the assembler's finish, for the last block.
  void end_block() { count_up_to(block_->end_bci); }
  // After it.
  const CountingPlan* finish(Code& finished);

 private:
  void begin_stretch();
  void count_up_to(uint32_t end_bci);
  void add_piece(uint8_t scope, uint32_t bci, uint16_t bytecodes, uint16_t calls);

  const FlowGraph& graph_;
  Assembler& code_;
  CountingPlan plan_;
  uint32_t entry_offset_ = 0;
  const Block* block_ = nullptr;
  uint32_t next_bci_ = 0;        // the block's first instruction that is in no piece yet
  uint32_t counter_offset_ = 0;  // of the stretch's counting instruction
  bool is_stretch_open_ = false;
  bool is_piece_open_ = false;
};

}  // namespace peep::vm
