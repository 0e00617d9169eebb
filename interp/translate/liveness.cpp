#include "interp/translate/liveness.h"

#include <algorithm>
#include <type_traits>

#include "interp/instructions/layouts.h"

namespace peep::vm {

Liveness::Liveness(const FlowGraph& graph)
    : graph_(graph),
      local_words_(graph.local_count / 64 + 1),
      words_(local_words_ + (graph.first_argument.back() + 63) / 64),
      per_block_(graph.blocks.size() * words_),
      in_handlers_(words_) {
  const auto length = [&](const Block& block) { return graph.steps_of(block).size(); };
  per_step_.resize((length(std::ranges::max(graph.blocks, {}, length)) + 1) * words_);

  std::vector<uint32_t> last_first(graph.blocks.size());
  for (uint32_t i = 0; i < last_first.size(); ++i) last_first[i] = i;
  std::ranges::sort(last_first, std::greater{}, [&](uint32_t index) { return graph.blocks[index].rank; });

  // Without these, every edge leads to a block that comes later, and one pass settles it.
  const bool can_go_back = graph.has_subroutines || graph.catcher_lists.size() > 1 ||
                           std::ranges::any_of(graph.blocks, &Block::is_loop_header);
  for (bool changed = true; changed;) {
    changed = false;
    for (const uint32_t index : last_first) {
      focus(graph.blocks[index]);
      if (std::ranges::equal(before(0), at_start_of(index))) continue;
      std::ranges::copy(before(0), at_start_of(index).begin());
      changed = can_go_back;
    }
  }
}

template <class Count>
void Liveness::focus(const Block& block, Count words) {
  const auto include = [&](uint64_t* set, uint32_t other_block) {
    for (size_t word = 0; word < words; ++word) set[word] |= per_block_[other_block * words + word];
  };
  for (size_t word = 0; word < words; ++word) in_handlers_[word] = 0;
  for (const Catcher& catcher : graph_.catcher_lists[block.catchers]) {
    include(in_handlers_.data(), catcher.block);
  }

  const std::span<const Step> steps = graph_.steps_of(block);
  uint64_t* live = &per_step_[steps.size() * words];
  for (size_t word = 0; word < words; ++word) live[word] = in_handlers_[word];
  for (const Edge& edge : graph_.edges_of(block)) include(live, edge.block);
  // A real caller cannot know that its callee will throw, and keeps what it needs after the call.
  if (block.scope != 0 && block.first_edge == block.end_edge) include(live, graph_.continuations[block.scope]);

  for (size_t i = steps.size(); i-- > 0;) {
    live -= words;
    for (size_t word = 0; word < words; ++word) live[word] = live[word + words];
    const Step& step = steps[i];
    const auto read = [&](size_t bit) { live[bit / 64] |= uint64_t{1} << bit % 64; };
    const auto write = [&](size_t bit) { live[bit / 64] &= ~(uint64_t{1} << bit % 64) | in_handlers_[bit / 64]; };
    if (step.opcode == Opcode::aload) {
      read(step.operand);
    } else if (is_between(step.opcode, Opcode::istore, Opcode::astore)) {
      write(step.operand);
    } else if (step.opcode == pseudo::kArgument) {
      read(argument_bit(step.scope) + step.operand);
    } else if (step.opcode == pseudo::kEnter) {
      for (size_t bit = argument_bit(step.operand); bit < argument_bit(step.operand + 1); ++bit) write(bit);
    }
  }
}

// Nearly every method's sets fit in one word, and knowing that saves a few percent of a program's start.
void Liveness::focus(const Block& block) {
  words_ == 1 ? focus(block, std::integral_constant<size_t, 1>{}) : focus(block, words_);
}

}  // namespace peep::vm
