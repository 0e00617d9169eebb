// A method's bytecode as basic blocks, with everything structural already done: subroutines are copied to their
// callers, a synchronized method's locking is spelled out, small callees are spliced in, and locals are numbered as
// registers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "interp/translate/translator.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm {

// A bytecode or a pseudo-operation, with Bytecode's operands. A goto is no step, only an edge.
struct Step {
  Opcode opcode;
  uint8_t scope;
  uint16_t bci;
  int32_t operand = 0;
  int32_t extra = 0;
  bool operator==(const Step&) const = default;
};

struct Edge {
  uint32_t block;
  bool is_backward = false;  // in the class file, which is what BRANCH_COUNT counts
  bool operator==(const Edge&) const = default;
};

struct Catcher {
  uint32_t block;
  uint16_t catch_class;
  bool operator==(const Catcher&) const = default;
};

// The edges of a conditional are [taken, not taken], and those of a switch [default, cases…].
struct Block {
  static constexpr uint32_t kWholeStack = UINT32_MAX;

  uint32_t first_step = 0, end_step = 0;
  uint32_t first_edge = 0, end_edge = 0;
  uint32_t catchers = 0;  // in FlowGraph::catcher_lists
  uint32_t rank = 0;      // its place in the class file's order, with inlined calls in their places
  uint32_t predecessors = 0;
  uint32_t usable_values = kWholeStack;  // see FlowNotes
  uint16_t bci = 0;
  uint16_t first_bci = 0, end_bci = 0;  // the class file's instructions that it stands for, if any
  uint8_t scope = 0;
  uint8_t returns_from = 0;  // the inlined scope whose call it follows, if any
  bool is_loop_header = false;
  bool is_handler = false;
  bool is_cold = false;  // unlikely to run, so it is laid out apart

  bool is_merge() const { return predecessors > 1 || is_loop_header || is_handler; }
};

struct FlowGraph {
  FlowGraph(Body& body, Tier tier) : FlowGraph(body, tier, {}) {}
  // The graph that optimised code was made from, whatever has been learnt since. All its bodies must still exist.
  explicit FlowGraph(const Code& code) : FlowGraph(*code.scopes[0].body, Tier::optimized, code.scopes) {}

  std::span<const Step> steps_of(const Block& block) const {
    return {steps.data() + block.first_step, steps.data() + block.end_step};
  }
  std::span<const Edge> edges_of(const Block& block) const {
    return {edges.data() + block.first_edge, edges.data() + block.end_edge};
  }

  // A merge with so little in it that each predecessor does better with a copy of its own.
  bool is_worth_copying(const Block& block) const;
  // Each copy of a block is one more way into its successors.
  void count_copies_as_predecessors();

  std::vector<Code::Scope> scopes;
  std::vector<uint32_t> first_argument{0};  // of each scope, and then their total: numbers the inlined arguments
  std::vector<Bytes> bytecode;              // of each scope
  std::vector<uint32_t> continuations{0};   // of each inlined scope: the block that follows its call
  std::vector<Step> calls;                  // that the inlined scopes take the place of, from scope 1
  std::vector<Block> blocks;                // the first is the entry
  std::vector<Step> steps;
  std::vector<Edge> edges;
  std::vector<std::vector<Catcher>> catcher_lists{1};  // the first is empty

  uint32_t local_count = 0;  // the method's arguments come first
  uint32_t max_stack = 0;
  bool keeps_receiver = false;  // register 0 is `this` throughout
  bool makes_calls = false;     // other than to the superclass's constructors, which cannot lead back here
  bool has_subroutines = false;

 private:
  FlowGraph(Body& body, Tier tier, std::span<const Code::Scope> given_scopes);
};

}  // namespace peep::vm
