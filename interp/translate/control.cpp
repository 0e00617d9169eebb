// Follows the graph, and lowers branches.
#include "interp/translate/history.h"
#include "interp/translate/translation.h"
#include "vm/classfile/bytecode.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/check.h"

namespace peep::vm {
namespace {

// At a merge, each value on the stack may need a second register for a while.
size_t register_set_words(const FlowGraph& graph) {
  constexpr uint32_t kSpareRegisters = 4;
  return (graph.local_count + 2 * graph.max_stack + kSpareRegisters) / 64 + 1;
}

bool is_zero_test(Opcode opcode) { return is_between(opcode, Opcode::ifeq, Opcode::ifle); }

// A comparison that feeds a branch is one instruction with it.
bool chooses_edge(const Step* step, const Step* end) {
  const Bytecode bytecode{step->opcode, 0};
  if (is_between(step->opcode, Opcode::lcmp, Opcode::dcmpg)) return step + 1 != end && is_zero_test(step[1].opcode);
  return bytecode.is_conditional() || bytecode.is_switch() || step->opcode == pseudo::kGuard;
}

bool holds(Condition condition, int64_t left, int64_t right) {
  const bool by_condition[] = {left == right, left != right, left<right, left >= right, left> right, left <= right};
  return by_condition[static_cast<size_t>(condition)];
}

// The condition on two floats that is the same as this one on the result of fcmpl or fcmpg.
Condition with_nan_as(int result, Condition condition) {
  using enum Condition;
  constexpr Condition kHoldingForNan[] = {equal,    not_equal,         not_greater_or_equal,
                                          not_less, not_less_or_equal, not_greater};
  return holds(condition, result, 0) ? kHoldingForNan[static_cast<size_t>(condition)] : condition;
}

Condition opposite(Condition condition, Type type) {
  using enum Condition;
  constexpr Condition kOfFloats[] = {
      not_equal, equal,         not_less, not_greater_or_equal, not_greater, not_less_or_equal, greater_or_equal,
      less,      less_or_equal, greater};
  const auto index = static_cast<size_t>(condition);
  return type == Type::f || type == Type::d ? kOfFloats[index] : static_cast<Condition>(index ^ 1);
}

Condition mirrored(Condition condition) {
  using enum Condition;
  constexpr Condition kMirrored[] = {equal,
                                     not_equal,
                                     greater,
                                     less_or_equal,
                                     less,
                                     greater_or_equal,
                                     not_less_or_equal,
                                     not_greater,
                                     not_greater_or_equal,
                                     not_less};
  return kMirrored[static_cast<size_t>(condition)];
}

}  // namespace

std::unique_ptr<Code> translate(Body& body, Tier tier) {
  const NoAllocation no_allocation;
  return Translation(body, tier).run();
}

std::unique_ptr<Code> translate(Body& body, Resumption resumption) {
  const NoAllocation no_allocation;
  return Translation(body, std::move(resumption)).run();
}

Translation::Translation(Body& body, Tier tier) : Translation(body, tier, FlowGraph(body, tier)) {
  if (body.is_current()) method().call_cost = graph_.makes_calls ? 1 : engine::leaf_call_cost;
  if (tier == Tier::optimized) {
    points_.reserve(graph_.steps.size());
    for (uint32_t index = 0; index < graph_.blocks.size(); ++index) {
      if (graph_.blocks[index].is_loop_header || graph_.blocks[index].is_handler) reentries_.push_back(index);
    }
    std::ranges::sort(reentries_, std::greater{}, [&](uint32_t index) { return graph_.blocks[index].rank; });
  }
  reach(0, {}, {});
}

Translation::Translation(Body& body, Resumption resumption)
    : Translation(body, Tier::plain, std::move(resumption.graph)) {
  first_block_ = graph_.blocks.size() - 1;
  argument_base_ = std::move(resumption.argument_base);
  for (const Value& value : resumption.stack) {
    if (!value.is_constant()) stack_.note_used(value.reg);
  }
  reach(first_block_, std::move(resumption.stack), {});
}

Translation::Translation(Body& body, Tier tier, FlowGraph graph)
    : body_(body),
      tier_(tier),
      is_linkage_(library::is_linkage(body.method)),
      graph_(std::move(graph)),
      liveness_(graph_),
      stack_(graph_.local_count, register_set_words(graph_)),
      code_(register_set_words(graph_), graph_.steps.size()),
      arrivals_(graph_.blocks.size()),
      argument_base_(graph_.scopes.size()) {}

std::unique_ptr<Code> Translation::run() {
  events::translating(*this);
  while (!ready_.empty()) {
    const auto [rank, label] = ready_.top();
    ready_.pop();
    begin_run(label, rank);
    std::optional<Edge> edge = arrivals_[label].detour_to;
    if (!edge) edge = translate_block(label);
    while (edge) {
      const std::optional<uint32_t> next = follow(*edge);
      edge = next ? translate_block(*next) : std::nullopt;
    }
  }
  if (stack_.register_count() > UINT16_MAX) raise(errors::kVerify, "too many operands in " + method().source_name());
  for (const auto& prober : probers_) prober->before_layout();
  std::unique_ptr<Code> code = code_.finish(graph_, stack_.register_count());
  code->exception_register = stack_.first_temporary();
  code->is_optimized = tier_ == Tier::optimized;
  if (code->is_optimized) code_.fuse(*code, probers_);
  for (const auto& prober : probers_) prober->after_layout(*code);
  if (has_blueprint_) add_blueprint(*code);
  return code;
}

void Translation::add_blueprint(Code& code) {
  assert(FlowGraph(code).steps == graph_.steps && FlowGraph(code).edges == graph_.edges);
  code.blueprint = std::make_shared<Blueprint>(points_.placed(code_), std::move(argument_base_));
  // Its graph gains steps once it has been rewritten, so it could not be built again then.
  if (method().is_objects_constructor()) code.blueprint->complete(code);
}

// Runs are translated in the order of their ranks, so a merge comes after the ways into it.
void Translation::reach(Label label, std::vector<Value> stack, Facts facts) {
  Arrival& arrival = arrivals_[label];
  arrival.is_reached = true;
  arrival.is_cold = is_run_cold_;
  arrival.stack = std::move(stack);
  arrival.facts = std::move(facts);
  ready_.emplace(arrival.detour_to ? block_->rank : graph_.blocks[label].rank, label);
}

void Translation::begin_run(Label label, uint32_t rank) {
  constexpr uint32_t kColdRanks = 1U << 30;
  Arrival& arrival = arrivals_[label];
  const Block* block = arrival.detour_to ? nullptr : &graph_.blocks[label];
  if (block != nullptr && block->is_merge() && !has_all_arrivals(*block)) arrival.facts = {};
  arrival.is_translated = true;
  is_run_cold_ =
      label != first_block_ && (arrival.is_cold || (block != nullptr && (block->is_cold || block->is_handler)));
  has_run_inlined_ = false;
  code_.begin_run(label, is_run_cold_ || block == nullptr ? kColdRanks + rank : rank);
  for (const auto& prober : probers_) prober->at_branch();
  stack_.assign(arrival.stack);
  facts_ = arrival.facts;
}

// A later way in would have to come by a backward branch or a throw: to the block, or to unseen code before it.
bool Translation::has_all_arrivals(const Block& block) {
  while (!reentries_.empty() && arrivals_[reentries_.back()].is_translated) reentries_.pop_back();
  return !block.is_loop_header && !block.is_handler &&
         (reentries_.empty() || graph_.blocks[reentries_.back()].rank > block.rank);
}

// Returns the edge by which the code goes straight on, if it does.
std::optional<Edge> Translation::translate_block(uint32_t index) {
  block_ = &graph_.blocks[index];
  liveness_.focus(*block_);
  mark_block_start(index);
  // First, so that all that a probe counts ahead is linkage too.
  if (index == 0 && is_linkage_) code_.emit_aside(Op::begin_linkage);
  for (const auto& prober : probers_) prober->at_block(*block_);
  if (index == 0) mark_entry();
  const std::span<const Edge> edges = graph_.edges_of(*block_);
  const Step* const end = graph_.steps.data() + block_->end_step;
  for (step_ = graph_.steps.data() + block_->first_step; step_ != end && !chooses_edge(step_, end); ++step_) {
    for (const auto& prober : probers_) prober->before_step(*step_);
    lower_step();
    for (const auto& prober : probers_) prober->after_step(*step_);
  }
  for (const auto& prober : probers_) prober->at_block_end();
  if (step_ == end) return edges.empty() ? std::nullopt : std::optional(edges[0]);
  if (step_->opcode == pseudo::kGuard) return lower_guard(edges);
  if (!Bytecode{step_->opcode, 0}.is_switch()) return lower_conditional(edges);
  lower_switch(edges);
  return std::nullopt;
}

// A thread can be switched out at a method's entry, at a loop header and at a handler.
void Translation::mark_block_start(uint32_t index) {
  if (index != first_block_ && !block_->is_loop_header && !block_->is_handler) return;
  const bool can_be_entered = block_->is_loop_header && stack_.values().empty();
  step_ = graph_.steps.data() + block_->first_step;
  add_site_at({Opcode::nop, block_->scope, block_->bci}, can_be_entered ? pseudo::kLoopHeader : pseudo::kBlockStart,
              SitePoint::Kind::block_start);

  const bool is_cold =
      tier_ == Tier::plain ? index == 0 || can_be_entered : can_be_entered && !has_loop_run(body_, block_->bci);
  // A bci does not say which copy of a subroutine it is in, so such a method is never translated again.
  if (is_cold && !graph_.has_subroutines) code_.emit(Op::warm_up).c = warm_up_count();
}

void Translation::mark_entry() {
  for (const auto& prober : probers_) prober->at_entry();
}

// Returns the block to go on with in this run, or ends the run with a jump.
std::optional<uint32_t> Translation::follow(Edge edge) {
  const Block& block = graph_.blocks[edge.block];
  if (!block.is_merge()) {
    if (!block.is_cold || is_run_cold_) return edge.block;
    reach(edge.block, stack_.values(), facts_);
  } else if (graph_.is_worth_copying(block) && (graph_.edges_of(block).size() < 2 || stack_.top().is_constant())) {
    return edge.block;
  } else {
    emit_moves(moves_into(edge.block));
  }
  // Or two blocks could start at one offset with a call between them, and a frame's pc would not say which it is at.
  if (has_run_inlined_ && code_.has_run_only_sites() && !edge.is_backward)
    code_.emit(select::jump(false)).c = sizeof(Instruction);
  code_.end_run(edge);
  return std::nullopt;
}

// Where a branch instruction should lead so as to follow the edge.
Edge Translation::branch_target(Edge edge, bool may_be_backward) {
  if (!graph_.blocks[edge.block].is_merge()) {
    for (const auto& prober : probers_) prober->at_side_exit(graph_.blocks[edge.block]);
    reach(edge.block, stack_.values(), facts_);
    return edge;
  }
  for (const auto& prober : probers_) prober->at_branch();
  if ((may_be_backward || !edge.is_backward) && moves_into(edge.block).empty()) return edge;
  const auto detour = static_cast<Label>(arrivals_.size());
  arrivals_.push_back({.detour_to = edge});
  reach(detour, stack_.values(), facts_);
  return {detour};
}

// Entries below this depth belong to the callers of an inlined method, and so are the same on every way in.
size_t Translation::settled_depth(const Block& block) const {
  if (block.returns_from != 0) return argument_base_[block.returns_from];
  return block.scope == 0 ? 0 : argument_base_[block.scope] + graph_.scopes[block.scope].body->method.argument_count;
}

std::vector<Value> Translation::stack_for_merge(const Block& block, std::span<const Value> usable) {
  std::vector<Value> wanted(usable.begin(), usable.end());
  for (size_t i = settled_depth(block); i < wanted.size(); ++i) {
    uint32_t reg = wanted[i].reg;
    const Step* first = graph_.steps_of(block).empty() ? nullptr : &graph_.steps[block.first_step];
    if (block.is_handler) {
      stack_.note_used(reg = stack_.first_temporary());
    } else if (i + 1 == wanted.size() && !block.is_loop_header && first != nullptr && !stores_on_time_ &&
               is_between(first->opcode, Opcode::istore, Opcode::astore) && stack_.uses_of(first->operand) == 0) {
      reg = first->operand;  // it is about to be stored there anyway
    } else if (!stack_.is_temporary(wanted[i]) || stack_.uses_of(reg) > 1) {
      reg = stack_.free_register(wanted);
    }
    const Type type = wanted[i].type;
    wanted[i] = {size_of(type) < 4 ? Type::i : type, reg};
  }
  return wanted;
}

// Also tells the merge what is known on this way in.
std::vector<Translation::Move> Translation::moves_into(uint32_t index) {
  const Block& block = graph_.blocks[index];
  const std::span<const Value> usable =
      std::span(stack_.values()).last(std::min<size_t>(block.usable_values, stack_.size()));
  Arrival& arrival = arrivals_[index];
  const bool is_first = !arrival.is_reached;
  if (is_first) reach(index, stack_for_merge(block, usable), {});
  std::vector<Move> moves;
  Facts facts = facts_;
  for (size_t i = settled_depth(block); i < usable.size(); ++i) {
    const uint32_t to = arrival.stack[i].reg;
    if (usable[i].reg == to) continue;
    moves.push_back({to, usable[i]});
    facts.set(to, fact_of(usable[i]));
  }
  assert(!arrival.is_translated || arrival.facts == Facts{});
  is_first ? void(arrival.facts = std::move(facts)) : arrival.facts.meet(facts);
  arrival.is_cold &= is_run_cold_;
  return moves;
}

// As if all at once.
void Translation::emit_moves(std::vector<Move> moves) {
  if (moves.size() == 1 && stack_.is_temporary(moves[0].from) && stack_.uses_of(moves[0].from.reg) == 1 &&
      redirect_result(moves[0].from, moves[0].to)) {
    return;
  }
  std::vector<Value> reserved;
  reserved.reserve(moves.size());
  for (const Move& move : moves) reserved.push_back({move.from.type, move.to});
  while (!moves.empty()) {
    const auto is_read = [&](uint32_t reg) {
      return std::ranges::any_of(moves, [&](const Move& move) { return move.from.reg == reg; });
    };
    const auto safe = std::ranges::find_if(moves, [&](const Move& move) { return !is_read(move.to); });
    if (safe != moves.end()) {
      copy(safe->from, safe->to);
      moves.erase(safe);
      continue;
    }
    // Only cycles are left. Setting one value aside opens its cycle.
    const uint32_t aside = stack_.free_register(reserved);
    copy(moves[0].from, aside);
    moves[0].from.reg = aside;
  }
}

Edge Translation::lower_conditional(std::span<const Edge> edges) {
  const Opcode opcode = step_->opcode;
  if (opcode <= Opcode::dcmpg) {
    const auto condition = static_cast<Condition>(step_[1].opcode - Opcode::ifeq);
    if (opcode == Opcode::lcmp) return emit_branch(Type::j, condition, edges);
    const int nan_result = opcode == Opcode::fcmpl || opcode == Opcode::dcmpl ? -1 : 1;
    return emit_branch(opcode <= Opcode::fcmpg ? Type::f : Type::d, with_nan_as(nan_result, condition), edges);
  }
  if (info(opcode).pops.size() == 1) stack_.push({Type::i});
  const int condition = opcode >= Opcode::ifnull ? opcode - Opcode::ifnull : (opcode - Opcode::ifeq) % 6;
  return emit_branch(Type::i, static_cast<Condition>(condition), edges);
}

Edge Translation::emit_branch(Type type, Condition condition, std::span<const Edge> edges) {
  if (stack_.top(1).is_constant()) {
    if (type == Type::i && stack_.top().is_constant()) {
      const auto right = stack_.pop().constant.as<int32_t>();
      return edges[holds(condition, stack_.pop().constant.as<int32_t>(), right) ? 0 : 1];
    }
    stack_.shuffle(Opcode::swap);
    condition = mirrored(condition);
  }
  in_register(1);
  const Value right = stack_.pop();
  const Value left = stack_.pop();
  Comparand comparand = Comparand::in_register;
  if (right.is_constant())
    comparand = type == Type::i && right.constant.bits == 0 ? Comparand::zero : Comparand::constant;
  const bool tests_for_zero = comparand == Comparand::zero && condition <= Condition::not_equal;
  if (tests_for_zero && fact_of(left).is_non_null) return edges[condition == Condition::equal ? 1 : 0];

  std::optional<Facts> if_zero;
  if (tests_for_zero && condition == Condition::not_equal) {
    if_zero = facts_;
    note_non_zero(left);
  }
  const Edge taken = branch_target(edges[0], true);
  if (if_zero) facts_ = std::move(*if_zero);
  if (tests_for_zero && condition == Condition::equal) note_non_zero(left);
  Instruction& branch = code_.emit(select::branch({type, condition, taken.is_backward}, comparand));
  branch.a = left.reg;
  if (comparand == Comparand::in_register) branch.b = right.reg;
  if (comparand == Comparand::constant) as<WideInstruction>(&branch).x = right.constant.bits;
  code_.refer(branch.c, taken.block);
  if (!taken.is_backward) {
    condition = opposite(condition, type);
    code_.note_opposite(select::branch({type, condition, false}, comparand),
                        select::branch({type, condition, true}, comparand));
  }
  return edges[1];
}

void Translation::note_non_zero(const Value& value) {
  if (value.type == Type::reference) note(value, {.is_non_null = true});
  if (last_test_.step == step_ - 1 && step_ != graph_.steps.data() + block_->first_step) {
    note(last_test_.object, {.is_non_null = true, .type = last_test_.type});
  }
}

void Translation::lower_switch(std::span<const Edge> edges) {
  const std::vector<SwitchCase> cases = switch_cases(graph_.bytecode[step_->scope], step_->bci);
  const bool is_table = step_->opcode == Opcode::tableswitch;
  const uint16_t key = in_register(0);
  stack_.drop(1);

  const size_t key_count = is_table ? 0 : cases.size();
  auto& instruction = code_.emit<SwitchInstruction>(is_table ? Op::table_switch : Op::lookup_switch,
                                                    (key_count + cases.size()) * sizeof(int32_t));
  instruction.a = key;
  instruction.count = cases.size();
  instruction.low = cases.empty() ? 0 : cases[0].key;
  auto* table = const_cast<int32_t*>(instruction.table());
  code_.refer(instruction.c, branch_target(edges[0], false).block);
  for (size_t i = 0; i < cases.size(); ++i) {
    if (!is_table) table[i] = cases[i].key;
    code_.refer(table[key_count + i], branch_target(edges[i + 1], false).block);
  }
}

}  // namespace peep::vm
