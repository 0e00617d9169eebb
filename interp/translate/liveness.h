// Which locals hold a reference that may yet be read. In verified code, a local that an aload can still reach must
// hold a reference, so this alone makes the maps exact and no types need inferring.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "interp/translate/flow_graph.h"

namespace peep::vm {

class Liveness {
 public:
  explicit Liveness(const FlowGraph& graph);

  // Makes the next two answer for this block.
  void focus(const Block& block);
  // A bit per local. Past the block's last step is its end.
  std::span<const uint64_t> locals_before(size_t step_in_block) const {
    return before(step_in_block).first(local_words_);
  }
  // Whether an inlined callee may yet read this argument, which it takes from the operand stack.
  bool needs_argument(size_t step_in_block, uint8_t scope, uint32_t argument) const {
    const size_t bit = argument_bit(scope) + argument;
    return (before(step_in_block)[bit / 64] >> bit % 64 & 1) != 0;
  }

 private:
  template <class Count>
  void focus(const Block& block, Count words);
  // A set has the locals' words, and then a bit for each inlined argument.
  std::span<const uint64_t> before(size_t step_in_block) const {
    return {per_step_.data() + step_in_block * words_, words_};
  }
  size_t argument_bit(size_t scope) const { return local_words_ * 64 + graph_.first_argument[scope]; }
  std::span<uint64_t> at_start_of(uint32_t block) { return {per_block_.data() + block * words_, words_}; }

  const FlowGraph& graph_;
  size_t local_words_;
  size_t words_;
  std::vector<uint64_t> per_block_;
  std::vector<uint64_t> per_step_;
  std::vector<uint64_t> in_handlers_;
};

}  // namespace peep::vm
