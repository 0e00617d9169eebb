// One method's translation. control.cpp follows the graph; values.cpp, members.cpp and calls.cpp each lower a family
// of bytecodes.
//
// An instruction that can stop (to quicken, throw, allocate or give way) is emitted in this order: its operands are
// put in registers, its site is recorded while they are still on the stack, and only then are they popped.
#pragma once

#include <optional>
#include <queue>
#include <vector>

#include "interp/instructions/select.h"
#include "interp/translate/assembler.h"
#include "interp/translate/blueprint.h"
#include "interp/translate/facts.h"
#include "interp/translate/flow_graph.h"
#include "interp/translate/liveness.h"
#include "interp/translate/operand_stack.h"
#include "interp/translate/prober.h"

namespace peep::vm {

class Translation {
 public:
  Translation(Body& body, Tier tier);
  Translation(Body& body, Resumption resumption);
  std::unique_ptr<Code> run();

  // For listeners to events::translating, and for their probers.
  void add(std::unique_ptr<Prober> prober) { probers_.push_back(std::move(prober)); }
  Method& method() const { return body_.method; }
  const Body& body() const { return body_; }
  // Whether it is for frames that leave stale code. They have passed their entry, and some scopes have no body.
  bool is_resumption() const { return first_block_ != 0; }
  const FlowGraph& graph() const { return graph_; }
  Assembler& assembler() { return code_; }
  // An entry of the operand stack, from the top; and its register, for which a constant is loaded first.
  const Value& operand(size_t depth) const { return stack_.top(depth); }
  uint16_t in_register(size_t depth);
  // A frame can stop at the next instruction: in this step, or before the method's first.
  void add_site(Opcode operation) { add_site_at(*step_, operation, SitePoint::Kind::before_step); }
  void add_entry_site() { add_site_at({Opcode::nop, 0, 0}, Opcode::nop, SitePoint::Kind::block_start); }
  // Or at this bytecode, once the block's steps are done.
  void add_site_after_steps(uint16_t bci) {
    add_site_at({Opcode::nop, block_->scope, bci}, Opcode::nop, SitePoint::Kind::block_end);
  }
  // The whole operand stack, and where on it an inlined call's arguments begin.
  std::span<const Value> operands() const { return stack_.values(); }
  size_t argument_base(uint8_t scope) const { return argument_base_[scope]; }
  // Lets frames leave a first translation too, should it be made stale.
  void keep_blueprint() { has_blueprint_ = true; }
  // No local gets its value before the step that stores it has begun.
  void store_locals_on_time() { stores_on_time_ = true; }

 private:
  using Label = Assembler::Label;

  // What is known at a label. The first way in decides the registers, and later ones move their values there.
  struct Arrival {
    bool is_reached = false;
    bool is_translated = false;
    bool is_cold = true;  // on every way in
    Facts facts{};
    std::vector<Value> stack{};
    std::optional<Edge> detour_to{};  // for a label beyond the blocks, which only makes those moves
  };
  struct Move {
    uint32_t to;
    Value from;
  };

  // control.cpp
  Translation(Body& body, Tier tier, FlowGraph graph);
  void add_blueprint(Code& code);
  void reach(Label label, std::vector<Value> stack, Facts facts);
  void begin_run(Label label, uint32_t rank);
  bool has_all_arrivals(const Block& block);
  std::optional<Edge> translate_block(uint32_t index);
  void mark_block_start(uint32_t index);
  void mark_entry();
  std::optional<uint32_t> follow(Edge edge);
  Edge branch_target(Edge edge, bool may_be_backward);
  size_t settled_depth(const Block& block) const;
  std::vector<Value> stack_for_merge(const Block& block, std::span<const Value> usable);
  std::vector<Move> moves_into(uint32_t index);
  void emit_moves(std::vector<Move> moves);
  Edge lower_conditional(std::span<const Edge> edges);
  Edge emit_branch(Type type, Condition condition, std::span<const Edge> edges);
  void note_non_zero(const Value& value);
  void lower_switch(std::span<const Edge> edges);

  // values.cpp
  void lower_step();
  void lower_constant();
  bool fold_constants();
  void lower_arithmetic();
  bool fold_byte_mask();
  bool divide_by_constant();
  void lower_unary(Opcode opcode);
  void lower_increment();
  void store_local(uint32_t reg);
  bool can_redirect(uint32_t reg) const;
  void free_local(uint32_t reg);
  void copy(const Value& value, uint32_t reg);
  void produce(Type type, uint16_t& field);
  bool redirect_result(const Value& value, uint32_t reg);
  Fact fact_of(const Value& value) const;
  void note(const Value& value, Fact fact);
  std::span<const uint64_t> needed_operands(uint8_t scope, size_t step_in_block);
  void record_point(Opcode operation, SitePoint::Kind kind);
  void add_site_at(const Step& place, Opcode operation, SitePoint::Kind kind);
  // For the time that the last instruction has done its own part, but the frame has not gone on.
  void add_tail_site(Opcode operation = Opcode::nop) { add_site_at(*step_, operation, SitePoint::Kind::after_step); }
  void add_site() { add_site(step_->opcode); }

  // members.cpp
  void lower_ldc();
  void lower_field();
  bool fold_static_final();
  void lower_element();
  void lower_type_test();
  void lower_object_operation();
  void load_when_quickened(Opcode operation);
  void quicken_ahead(Instruction& instruction, Opcode operation);

  // calls.cpp
  void lower_appendix(Opcode operation);
  bool needs_no_construction(const NameAndType& callee) const;
  void lower_invoke();
  CallInstruction& emit_call(Form form, Opcode operation, unsigned argument_count, Type result);
  void lower_multi_array();
  Edge lower_guard(std::span<const Edge> edges);
  void check_special_receiver(size_t depth);
  void check_receiver(size_t depth, int32_t cost);
  void charge(int32_t cost);
  void lower_enter();
  void lower_return();
  void mark_return(uint16_t result);
  void narrow_result(Type type);

  Body& body_of_step() const { return *graph_.scopes[step_->scope].body; }
  const ConstantPool& pool() const { return body_of_step().version.pool(); }

  Body& body_;
  Tier tier_;
  bool is_linkage_;
  bool has_blueprint_ = tier_ == Tier::optimized;
  bool stores_on_time_ = false;
  FlowGraph graph_;
  Liveness liveness_;
  OperandStack stack_;
  Facts facts_;
  Assembler code_;
  std::vector<std::unique_ptr<Prober>> probers_;
  SitePoints points_;  // for the blueprint

  uint32_t first_block_ = 0;
  std::vector<Arrival> arrivals_;
  std::vector<uint32_t> reentries_;  // optimised code's loop headers and handlers, the first last
  std::priority_queue<std::pair<uint32_t, Label>, std::vector<std::pair<uint32_t, Label>>, std::greater<>> ready_;
  std::vector<size_t> argument_base_;  // of each inlined scope, on the operand stack
  std::vector<uint64_t> needed_operands_;
  // Of the assembler's present run.
  bool has_run_inlined_ = false;
  bool is_run_cold_ = false;
  // The instanceof that was the last step, if it was.
  struct TypeTest {
    const Step* step = nullptr;
    Value object{};
    const Class* type = nullptr;
  } last_test_;
  const Block* block_ = nullptr;
  const Step* step_ = nullptr;
};

}  // namespace peep::vm
