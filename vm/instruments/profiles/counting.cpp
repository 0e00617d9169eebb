#include "vm/instruments/profiles/counting.h"

#include <algorithm>

#include "vm/classfile/bytecode.h"
#include "vm/instruments/profiles/counting_instructions.h"
#include "vm/runtime/classes/origin.h"

namespace peep::vm {

Counting::Counting(const FlowGraph& graph, Assembler& code)
    : graph_(graph), code_(code), plan_(begin_counting_plan(graph.scopes)) {}

void Counting::at_block(const Block& block) {
  if (block_ != nullptr) count_up_to(block_->end_bci);
  block_ = &block;
  next_bci_ = block.first_bci;
  // Some steps come before the block's first instruction: a synchronized method's locking, for one.
  const bool is_entry = &block == graph_.blocks.data();
  if (is_entry) {
    entry_offset_ = code_.size();
    code_.emit_aside<EntryInstruction>(entry_instruction(plan_.is_lumped)).a = plan_.kind;
  }
  const bool may_overflow =
      is_stretch_open_ && code_.emitted_at(counter_offset_).a + block.end_bci - block.first_bci > UINT16_MAX;
  if (!is_stretch_open_ || may_overflow) begin_stretch(block);
  if (is_entry) at_inlined_call(0);
}

void Counting::begin_stretch(const Block& block) {
  counter_offset_ = code_.size();
  Instruction& counter = code_.emit_aside(counter_instruction(plan_.is_lumped));
  const uint32_t stretch = plan_.stretch_count++;
  if (!plan_.is_lumped) counter.c = static_cast<int32_t>(stretch);
  is_stretch_open_ = true;
  is_piece_open_ = false;

  const auto exit = side_exits_.extract(&block);
  if (!exit) return;
  plan_.side_exits.push_back({stretch, exit.mapped()});
  for (const CountingPlan::Piece& piece : plan_.pieces_after(exit.mapped())) {
    counter.b += piece.bytecodes;
    if (plan_.is_lumped) counter.c -= piece.calls;
  }
}

void Counting::at_side_exit(const Block& target) {
  count_up_to(block_->end_bci);
  side_exits_[&target] = {0, static_cast<uint32_t>(plan_.pieces.size()), plan_.stretch_count - 1};
  is_piece_open_ = false;
}

void Counting::at_site(const Step& step, uint32_t offset) {
  count_up_to(std::min<uint32_t>(step.bci + 1, block_->end_bci));
  plan_.stops.push_back({offset, static_cast<uint32_t>(plan_.pieces.size()), plan_.stretch_count - 1});
  is_piece_open_ = false;
}

void Counting::at_inlined_call(uint8_t scope) {
  count_up_to(block_->end_bci);
  add_piece(scope, 0, 0, 1);
}

void Counting::count_up_to(uint32_t end_bci) {
  for (; next_bci_ < end_bci; next_bci_ += decode(graph_.bytecode[block_->scope], next_bci_).length) {
    add_piece(block_->scope, next_bci_, 1, 0);
  }
}

void Counting::add_piece(uint8_t scope, uint32_t bci, uint16_t bytecodes, uint16_t calls) {
  const Body& body = *graph_.scopes[scope].body;
  // Peep's own API counts as native, so that measuring a region adds nothing to it.
  if (body.method.owner->origin->maker == Origin::Maker::peep) return;
  Instruction& counter = code_.emitted_at(counter_offset_);
  counter.a += bytecodes;
  if (plan_.is_lumped) counter.c += calls;

  const LineId line = plan_.scopes[scope].has_lines ? charged_line(body, bci) : -1;
  if (!is_piece_open_ || plan_.pieces.back().scope != scope || plan_.pieces.back().line != line) {
    plan_.pieces.push_back({plan_.stretch_count - 1, line, 0, 0, scope});
  }
  is_piece_open_ = true;
  plan_.pieces.back().bytecodes += bytecodes;
  plan_.pieces.back().calls += calls;
}

Fusion Counting::find_fusion(std::span<const Handler> run) const { return fuse_after_counter(run); }

void Counting::after_layout(Code& finished) {
  for (CountingPlan::Stop& stop : plan_.stops) stop.offset = code_.placed(stop.offset);
  std::ranges::sort(plan_.stops, {}, &CountingPlan::Stop::offset);
  const CountingPlan& plan = finish_counting_plan(std::move(plan_));
  finished.annex = &plan;
  if (!entry_offset_) return;
  auto& entry = as<EntryInstruction>(finished.at(code_.placed(*entry_offset_)));
  entry.c = static_cast<int32_t>(plan.id);
  entry.x = reinterpret_cast<uint64_t>(&plan);
}

}  // namespace peep::vm
