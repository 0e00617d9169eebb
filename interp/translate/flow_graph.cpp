#include "interp/translate/flow_graph.h"

#include <algorithm>
#include <map>
#include <optional>
#include <queue>
#include <utility>

#include "interp/translate/history.h"
#include "interp/translate/inlining.h"
#include "interp/translate/survey.h"
#include "vm/classfile/bytecode.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

constexpr uint32_t kNoBlock = UINT32_MAX;
constexpr size_t kMaxSteps = 1 << 20;  // nested subroutines multiply

// What all the scopes of one graph share.
struct Construction {
  FlowGraph& graph;
  Tier tier;
  std::span<const Code::Scope> given_scopes;  // if any, just these calls are inlined
  uint32_t next_rank = 0;
  Inlining inlining{};
};

// Adds one method's blocks to the graph: the translated method's, or those of a call inlined in it.
class ScopeBuilder {
 public:
  ScopeBuilder(Construction& construction, const Code::Scope& scope, const Survey& survey, const ScopeBuilder* caller)
      : construction_(construction),
        graph_(construction.graph),
        body_(*scope.body),
        method_(body_.method),
        survey_(survey),
        caller_(caller),
        scope_(static_cast<uint8_t>(graph_.scopes.size())),
        main_blocks_(survey.code.bytecode.size(), kNoBlock) {
    graph_.scopes.push_back(scope);
    graph_.first_argument.push_back(graph_.first_argument.back() + (caller != nullptr ? method_.argument_count : 0));
    graph_.bytecode.push_back(survey.code.bytecode);
    graph_.max_stack += std::min<size_t>(survey.code.max_stack, 2 * survey.code.bytecode.size()) + 1;
    if (caller != nullptr) catchers_ = caller->catchers_;
    if (construction.tier == Tier::optimized) never_run_ = bytecodes_never_run(body_);
  }

  void build_outermost() {
    graph_.local_count = method_.argument_count;
    graph_.keeps_receiver = !method_.is(acc::kStatic) && survey_.locals[0] != Survey::Use::written;
    begin_block(new_block(0));
    number_locals();
    if (method_.is(acc::kSynchronized)) lock();
    if (method_.is_rewritten && method_.is_objects_constructor()) {
      add(Opcode::aload, 0);
      add(pseudo::kMakeFinalizable);
    }
    build_body();
    if (unlock_block_ != kNoBlock) {
      catchers_ = 0;
      begin_block(unlock_block_);
      unlock();
      add(pseudo::kRethrow);
      end_block({});
    }
  }

 private:
  // A copy of the code that a jsr leads to. Context 0 is the method proper.
  struct Context {
    uint32_t parent = 0;
    uint32_t start = 0;
    uint32_t return_bci = 0;
  };
  using Place = std::pair<uint32_t, uint32_t>;  // a context and a bci

  // An inlined callee's argument that it never assigns needs no register: it is read from the operand stack.
  struct Local {
    int32_t index = -1;
    bool is_argument = false;
  };

  void add(Opcode opcode, int32_t operand = 0, int32_t extra = 0) {
    graph_.steps.push_back({opcode, scope_, bci_, operand, extra});
  }

  uint32_t new_block(uint32_t bci) {
    graph_.blocks.push_back({.bci = static_cast<uint16_t>(bci), .scope = scope_});
    return graph_.blocks.size() - 1;
  }

  void begin_block(uint32_t index) {
    Block& block = graph_.blocks[open_block_ = index];
    block.first_step = graph_.steps.size();
    block.catchers = catchers_;
    block.rank = construction_.next_rank++;
  }

  void end_block(std::span<const Edge> edges) {
    Block& block = graph_.blocks[open_block_];
    block.end_step = graph_.steps.size();
    block.first_edge = graph_.edges.size();
    for (const Edge& edge : edges) {
      graph_.edges.push_back(edge);
      ++graph_.blocks[edge.block].predecessors;
      graph_.blocks[edge.block].is_loop_header |= edge.is_backward;
    }
    block.end_edge = graph_.edges.size();
  }
  void end_block(std::initializer_list<Edge> edges) { end_block(std::span(edges)); }

  uint32_t block_at(uint32_t context, uint32_t bci) {
    uint32_t& block =
        context == 0 ? main_blocks_[bci] : copied_blocks_.try_emplace({context, bci}, kNoBlock).first->second;
    if (block == kNoBlock) {
      block = new_block(bci);
      if (survey_.notes.usable_values.contains(bci)) {
        graph_.blocks[block].usable_values = survey_.notes.usable_values.at(bci);
      }
      unfilled_.emplace(context, bci);
    }
    return block;
  }
  Edge edge_to(uint32_t context, uint32_t target) { return {block_at(context, target), target <= bci_}; }

  void number_locals() {
    locals_.resize(survey_.locals.size());
    int32_t argument = 0;
    size_t local = 0;
    const auto take_argument = [&](Type type) {
      locals_[local] = {argument, caller_ != nullptr};
      if (caller_ != nullptr && survey_.locals[local] == Survey::Use::written) {
        locals_[local] = {static_cast<int32_t>(graph_.local_count++), false};
        add(pseudo::kArgument, argument);
        add(type == Type::reference ? Opcode::astore : Opcode::istore, locals_[local].index);
      }
      ++argument;
      local += is_wide(type) ? 2 : 1;
    };
    if (!method_.is(acc::kStatic)) take_argument(Type::reference);
    for (const std::string_view parameter : Parameters(method_.descriptor)) take_argument(type_of(parameter));
    for (size_t i = 0; i < locals_.size(); ++i) {
      if (locals_[i].index < 0 && survey_.locals[i] != Survey::Use::none) {
        locals_[i].index = static_cast<int32_t>(graph_.local_count++);
      }
    }
  }

  void lock() {
    if (!graph_.keeps_receiver) {
      lock_register_ = static_cast<int32_t>(graph_.local_count++);
      add(method_.is(acc::kStatic) ? pseudo::kOwnMirror : Opcode::aload);
      add(Opcode::astore, lock_register_);
    }
    add(Opcode::aload, lock_register_);
    add(Opcode::monitorenter);
    unlock_block_ = new_block(0);
    graph_.blocks[unlock_block_].is_handler = true;
  }

  void unlock() {
    add(Opcode::aload, lock_register_);
    add(Opcode::monitorexit);
  }

  // Ends the open block, which leads to bci 0. Blocks are filled in the class file's order.
  void build_body() {
    end_block({Edge{block_at(0, 0)}});
    for (uint32_t bci = 1; bci < main_blocks_.size(); ++bci) {
      if (survey_.starts_block[bci] != 0) block_at(0, bci);
    }
    while (!unfilled_.empty()) {
      const auto [context, bci] = unfilled_.top();
      unfilled_.pop();
      fill(context, bci);
      if (graph_.steps.size() > kMaxSteps)
        raise(errors::kVerify, "subroutines nest too deeply in " + method_.source_name());
    }
  }

  void choose_catchers(uint32_t context, uint32_t bci) {
    std::vector<Catcher> catchers;
    for (const ExceptionHandler& handler : survey_.code.handlers) {
      if (bci < handler.start || bci >= handler.end) continue;
      catchers.push_back({block_at(context, handler.handler), handler.catch_class});
      graph_.blocks[catchers.back().block].is_handler = true;
    }
    if (unlock_block_ != kNoBlock) catchers.push_back({unlock_block_, 0});
    if (catchers.empty()) {
      catchers_ = 0;
    } else if (catchers != graph_.catcher_lists[catchers_]) {
      catchers_ = graph_.catcher_lists.size();
      graph_.catcher_lists.push_back(std::move(catchers));
    }
  }

  void fill(uint32_t context, uint32_t start) {
    if (caller_ == nullptr) choose_catchers(context, start);
    begin_block(block_at(context, start));
    const Bytes code = survey_.code.bytecode;
    for (uint32_t bci = start;;) {
      const Bytecode& bytecode = survey_.decoded[bci];
      bci_ = static_cast<uint16_t>(bci);
      bci += bytecode.length;
      Block& open = graph_.blocks[open_block_];
      if (open.end_bci == 0) open.first_bci = bci_;
      open.end_bci = static_cast<uint16_t>(bci);
      if (is_unlikely(bytecode)) graph_.blocks[block_at(context, start)].is_cold = true;
      if (bytecode.has_target() || !bytecode.falls_through()) return end_with(bytecode, context, bci);
      add_simple(bytecode);
      // Unreachable code in an old class file may run off the end.
      if (bci == code.size()) return end_block({});
      if (survey_.starts_block[bci] != 0) return end_block({edge_to(context, bci)});
    }
  }

  bool is_unlikely(const Bytecode& bytecode) const {
    return !never_run_.empty() && (never_run_[bci_] || bytecode.opcode == Opcode::athrow);
  }

  void add_simple(const Bytecode& bytecode) {
    const Opcode opcode = bytecode.opcode;
    if (is_between(opcode, Opcode::iload, Opcode::aload) || is_between(opcode, Opcode::istore, Opcode::astore) ||
        opcode == Opcode::iinc) {
      const Local local = locals_[bytecode.operand];
      return add(local.is_argument ? pseudo::kArgument : opcode, local.index, bytecode.extra);
    }
    if (is_between(opcode, Opcode::invokevirtual, Opcode::invokedynamic) && try_inline(bytecode)) return;
    if (opcode != Opcode::nop) add(opcode, bytecode.operand, bytecode.extra);
  }

  void end_with(const Bytecode& bytecode, uint32_t context, uint32_t next) {
    const Opcode opcode = bytecode.opcode;
    if (opcode == Opcode::goto_) return end_block({edge_to(context, bytecode.operand)});
    if (opcode == Opcode::jsr) return enter_subroutine(context, bytecode.operand, next);
    if (opcode == Opcode::ret) return leave_subroutine(context);
    if (is_between(opcode, Opcode::ireturn, Opcode::return_)) {
      if (unlock_block_ != kNoBlock) unlock();
      add(caller_ != nullptr ? pseudo::kLeave : opcode);
      return caller_ != nullptr ? end_block({Edge{graph_.continuations[scope_]}}) : end_block({});
    }
    add(opcode);
    if (bytecode.is_conditional() && next < main_blocks_.size()) {
      return end_block({edge_to(context, bytecode.operand), edge_to(context, next)});
    }
    std::vector<Edge> edges;
    if (bytecode.has_target()) edges.push_back(edge_to(context, bytecode.operand));
    if (bytecode.is_switch()) {
      for (const SwitchCase& one : switch_cases(survey_.code.bytecode, bci_))
        edges.push_back(edge_to(context, one.target));
    }
    end_block(edges);
  }

  void enter_subroutine(uint32_t context, uint32_t start, uint32_t return_bci) {
    // Subroutines cannot recurse: if this one seems active, it was left by a jump or an exception.
    for (uint32_t active = context; active != 0; active = contexts_[active].parent) {
      if (contexts_[active].start == start) context = contexts_[active].parent;
    }
    const auto [entry, is_new] = context_ids_.try_emplace({context, return_bci}, contexts_.size());
    if (is_new) contexts_.push_back({context, start, return_bci});
    add(Opcode::aconst_null);  // the return address, which the context now stands for
    end_block({edge_to(entry->second, start)});
  }

  // A ret can leave several subroutines at once. Without the verifier's word, it leaves the innermost.
  void leave_subroutine(uint32_t context) {
    uint32_t left = context;
    if (survey_.notes.subroutine_of_ret.contains(bci_)) {
      const uint32_t start = survey_.notes.subroutine_of_ret.at(bci_);
      while (left != 0 && contexts_[left].start != start) left = contexts_[left].parent;
    }
    const Context returning = contexts_[left];
    if (left == 0 || returning.return_bci == main_blocks_.size()) return end_block({});
    end_block({edge_to(returning.parent, returning.return_bci)});
  }

  // Scopes are numbered as their calls are met, so only the next can be this call's.
  std::optional<Code::Scope> given_scope() const {
    if (graph_.scopes.size() == construction_.given_scopes.size()) return std::nullopt;
    const Code::Scope& next = construction_.given_scopes[graph_.scopes.size()];
    return next.caller == scope_ && next.caller_bci == bci_ ? std::optional(next) : std::nullopt;
  }

  bool try_inline(const Bytecode& call) {
    if (construction_.tier != Tier::optimized) return false;
    uint32_t continuation = kNoBlock;
    if (construction_.given_scopes.empty()) {
      for (const Code::Scope& callee : construction_.inlining.callees(graph_.scopes, scope_, bci_, call)) {
        if (construction_.inlining.admit(graph_.scopes, callee)) add_callee(call, callee, continuation);
      }
    } else {
      while (const std::optional<Code::Scope> callee = given_scope()) add_callee(call, *callee, continuation);
    }
    if (continuation == kNoBlock) return false;
    if (open_block_ != kNoBlock) {
      // What the last guard turns away.
      graph_.blocks[open_block_].is_cold = true;
      add(call.opcode, call.operand);
      end_block({Edge{continuation}});
    }
    begin_block(continuation);
    return true;
  }

  // Leaves a block open only if the callee has a guard: that to which the guard branches.
  void add_callee(const Bytecode& call, const Code::Scope& scope, uint32_t& continuation) {
    const Survey survey(*scope.body);
    ScopeBuilder callee(construction_, scope, survey, this);
    if (continuation == kNoBlock) {
      continuation = new_block(bci_);
      graph_.blocks[continuation].returns_from = callee.scope_;
    }
    graph_.continuations.push_back(continuation);
    Step& real_call = graph_.calls.emplace_back(Step{call.opcode, scope_, bci_, call.operand});
    if (scope.dispatch == Dispatch::adapter) {
      const bool is_call_site = call.opcode == Opcode::invokedynamic;
      add(is_call_site ? pseudo::kCallSiteAppendix : pseudo::kPolymorphicAppendix, call.operand);
      real_call.opcode = is_call_site ? pseudo::kCallSite : pseudo::kPolymorphicCall;
    }
    uint32_t otherwise = kNoBlock;
    if (needs_guard(scope.dispatch)) {
      otherwise = new_block(bci_);
      const uint32_t expected = new_block(bci_);
      add(pseudo::kGuard, callee.scope_);
      end_block({Edge{otherwise}, Edge{expected}});
      begin_block(expected);
    }
    add(pseudo::kEnter, callee.scope_);
    callee.open_block_ = std::exchange(open_block_, kNoBlock);
    callee.number_locals();
    callee.build_body();
    if (otherwise != kNoBlock) begin_block(otherwise);
  }

  Construction& construction_;
  FlowGraph& graph_;
  Body& body_;
  Method& method_;
  const Survey& survey_;
  const ScopeBuilder* caller_;
  uint8_t scope_;
  uint16_t bci_ = 0;
  uint32_t open_block_ = kNoBlock;
  uint32_t catchers_ = 0;
  uint32_t unlock_block_ = kNoBlock;
  int32_t lock_register_ = 0;
  std::vector<Local> locals_;
  std::vector<bool> never_run_;        // by bci; empty unless optimising
  std::vector<uint32_t> main_blocks_;  // by bci
  std::map<Place, uint32_t> copied_blocks_;
  std::vector<Context> contexts_{1};
  std::map<Place, uint32_t> context_ids_;
  std::priority_queue<Place, std::vector<Place>, std::greater<>> unfilled_;
};

}  // namespace

FlowGraph::FlowGraph(Body& body, Tier tier, std::span<const Code::Scope> given_scopes) {
  const Survey survey(body);
  makes_calls = survey.makes_calls;
  has_subroutines = survey.has_subroutines;
  steps.reserve(survey.code.bytecode.size());
  blocks.reserve(16);
  edges.reserve(16);
  Construction construction{*this, tier, given_scopes};
  ScopeBuilder(construction, {&body, 0}, survey, nullptr).build_outermost();

  count_copies_as_predecessors();
}

void FlowGraph::count_copies_as_predecessors() {
  for (bool changed = true; changed;) {
    changed = false;
    for (const Block& block : blocks) {
      if (!is_worth_copying(block)) continue;
      for (const Edge& edge : edges_of(block)) {
        changed |= blocks[edge.block].predecessors++ == 1;
      }
    }
  }
}

bool FlowGraph::is_worth_copying(const Block& block) const {
  if (block.usable_values != Block::kWholeStack) return false;
  if (block.predecessors < 2 || block.is_loop_header || block.is_handler || steps_of(block).size() > 1) return false;
  if (steps_of(block).empty()) return edges_of(block).size() == 1;
  const Opcode only = steps[block.first_step].opcode;
  return only == Opcode::ifeq || only == Opcode::ifne || only == pseudo::kLeave ||
         is_between(only, Opcode::ireturn, Opcode::return_);
}

}  // namespace peep::vm
