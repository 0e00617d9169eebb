#include "interp/translate/blueprint.h"

#include <algorithm>

#include "interp/instructions/layouts.h"
#include "vm/classfile/bytecode.h"

namespace peep::vm {
namespace {

void make_merge(Block& block) { block.predecessors += 2; }

void make_calls_real(FlowGraph& graph) {
  for (Block& block : graph.blocks) {
    block.returns_from = 0;  // what lies beneath a call's arguments may now differ by the way in
    const auto steps = std::span(graph.steps).subspan(block.first_step, block.end_step - block.first_step);
    const auto call = std::ranges::find_if(
        steps, [](const Step& step) { return step.opcode == pseudo::kGuard || step.opcode == pseudo::kEnter; });
    if (call == steps.end()) continue;
    const uint32_t continuation = graph.continuations[call->operand];
    *call = graph.calls[call->operand - 1];
    block.end_step = block.first_step + (call - steps.begin()) + 1;
    block.first_edge = graph.edges.size();
    graph.edges.push_back({continuation});
    block.end_edge = graph.edges.size();
    make_merge(graph.blocks[continuation]);
  }
}

// The others may have been freed.
void keep_only_scopes_around(uint8_t innermost, FlowGraph& graph, const Code& code) {
  for (Code::Scope& scope : std::span(graph.scopes).subspan(1)) scope.body = nullptr;
  for (uint8_t scope = innermost; scope != 0; scope = graph.scopes[scope].caller) {
    graph.scopes[scope].body = code.scopes[scope].body;
  }
}

const Block& block_of(const FlowGraph& graph, const SitePoint& point) {
  if (point.is_of_block()) return graph.blocks[point.index];
  return *std::ranges::find_if(graph.blocks, [&](const Block& block) {
    return block.first_step <= point.index && point.index < block.end_step;
  });
}

Block rest_of_block(const FlowGraph& graph, const SitePoint& point) {
  Block rest = block_of(graph, point);
  rest.rank = 0;
  rest.predecessors = 0;
  rest.is_loop_header = rest.is_handler = false;
  if (point.kind == SitePoint::Kind::block_start) return rest;
  if (point.kind == SitePoint::Kind::block_end) {
    rest.first_step = rest.end_step;
    rest.first_bci = rest.end_bci;
    return rest;
  }

  rest.first_step = point.index + (point.is_after_step() ? 1 : 0);
  rest.bci = graph.steps[point.index].bci;
  // An instruction that has a site counts as run from the moment that a frame stands at it.
  if (rest.end_bci != 0) rest.first_bci = rest.bci + decode(graph.bytecode[rest.scope], rest.bci).length;
  return rest;
}

}  // namespace

uint32_t SitePoints::push(uint32_t below, const Value& value) {
  operands_.push_back({value.constant, below, static_cast<uint16_t>(value.reg), value.type, value.is_constant()});
  return operands_.size();
}

void SitePoints::reserve(size_t points) {
  points_.reserve(points);
  operands_.reserve(points);
  last_stack_.reserve(16);
}

void SitePoints::add(SitePoint point, std::span<const Value> stack) {
  const auto is_same = [&](const Value& value, uint32_t index) {
    const Operand& known = operands_[index - 1];
    return known.type == value.type && known.is_constant == value.is_constant() &&
           (known.is_constant ? known.constant.bits == value.constant.bits : known.reg == value.reg);
  };
  last_stack_.erase(std::ranges::mismatch(stack, last_stack_, is_same).in2, last_stack_.end());
  point.top_operand = last_stack_.empty() ? 0 : last_stack_.back();
  for (const Value& value : stack.subspan(last_stack_.size())) {
    last_stack_.push_back(point.top_operand = push(point.top_operand, value));
  }
  points_.push_back(point);
}

void SitePoints::add_result(const Value& result) {
  SitePoint& tail = points_.back();
  assert(tail.kind == SitePoint::Kind::after_step);
  tail.kind = SitePoint::Kind::after_result;
  last_stack_.push_back(tail.top_operand = push(tail.top_operand, result));
}

SitePoints SitePoints::placed(const Assembler& code) const {
  SitePoints copy;
  copy.points_ = code.in_order_of_sites(points_);
  copy.operands_ = operands_;
  return copy;
}

std::vector<Value> SitePoints::stack_at(const SitePoint& point) const {
  std::vector<Value> stack;
  for (uint32_t index = point.top_operand; index != 0; index = operands_[index - 1].below) {
    const Operand& operand = operands_[index - 1];
    stack.push_back({operand.type, operand.is_constant ? Value::kConstant : operand.reg, operand.constant});
  }
  std::ranges::reverse(stack);
  return stack;
}

Blueprint::Blueprint(SitePoints points, std::vector<size_t> argument_base)
    : points_(std::move(points)), argument_base_(std::move(argument_base)) {
  static uint64_t made = 0;
  number_ = ++made;
}

size_t Blueprint::bytes() const {
  const size_t own = sizeof *this + points_.bytes();
  if (graph_ == nullptr) return own;
  return own + sizeof *graph_ + graph_->blocks.capacity() * sizeof(Block) + graph_->steps.capacity() * sizeof(Step) +
         graph_->edges.capacity() * sizeof(Edge);
}

void Blueprint::complete(const Code& code) {
  if (graph_ == nullptr) graph_ = std::make_unique<FlowGraph>(code);
}

Resumption Blueprint::resume_at(const SitePoint& point, const Code& code) const {
  Resumption resumption{*graph_, points_.stack_at(point), argument_base_};
  FlowGraph& rest = resumption.graph;
  make_calls_real(rest);
  const Block first = rest_of_block(rest, point);
  keep_only_scopes_around(first.scope, rest, code);
  for (const Edge& edge : rest.edges_of(first)) make_merge(rest.blocks[edge.block]);
  rest.blocks.push_back(first);
  rest.count_copies_as_predecessors();
  return resumption;
}

}  // namespace peep::vm
