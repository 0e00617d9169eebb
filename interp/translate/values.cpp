// Lowers locals, constants and arithmetic, and keeps values in the registers that instructions need.
#include <array>
#include <bit>

#include "interp/translate/translation.h"

namespace peep::vm {
namespace {

Type pushed_type(Opcode opcode) {
  const char letter = info(opcode).pushes[0];
  return letter == 'A' ? Type::reference : static_cast<Type>(letter);
}

bool is_integer_division(Opcode opcode) {
  return opcode == Opcode::idiv || opcode == Opcode::ldiv || opcode == Opcode::irem || opcode == Opcode::lrem;
}

bool is_commutative(Opcode opcode) {
  return is_between(opcode, Opcode::iadd, Opcode::dadd) || is_between(opcode, Opcode::imul, Opcode::dmul) ||
         is_between(opcode, Opcode::iand, Opcode::lxor);
}

}  // namespace

void Translation::lower_step() {
  const Opcode opcode = step_->opcode;
  const auto operand = static_cast<uint32_t>(step_->operand);
  if (opcode <= Opcode::sipush) return lower_constant();
  if (opcode <= Opcode::ldc2_w) return lower_ldc();
  if (opcode <= Opcode::aload) return stack_.push({pushed_type(opcode), operand});
  if (opcode <= Opcode::saload) return lower_element();
  if (opcode <= Opcode::astore) return store_local(operand);
  if (opcode <= Opcode::sastore) return lower_element();
  if (opcode <= Opcode::swap) return stack_.shuffle(opcode);
  if (opcode == Opcode::iinc) return lower_increment();
  if (opcode <= Opcode::dcmpg) {
    if (fold_constants()) return;
    return info(opcode).pops.size() == 1 ? lower_unary(opcode) : lower_arithmetic();
  }
  if (opcode <= Opcode::return_ || opcode == pseudo::kLeave) return lower_return();
  if (opcode <= Opcode::putfield) return lower_field();
  if (opcode <= Opcode::invokedynamic || opcode == pseudo::kCallSite || opcode == pseudo::kPolymorphicCall) {
    return lower_invoke();
  }
  if (opcode == pseudo::kCallSiteAppendix || opcode == pseudo::kPolymorphicAppendix) return lower_appendix(opcode);
  if (opcode == Opcode::multianewarray) return lower_multi_array();
  if (opcode == pseudo::kMakeFinalizable) return void(emit_call(Op::construct_object, Opcode::nop, 1, Type::none));
  if (opcode == pseudo::kEnter) return lower_enter();
  if (opcode == pseudo::kArgument) return stack_.push(stack_.values()[argument_base_[step_->scope] + operand]);
  if (opcode == Opcode::checkcast || opcode == Opcode:: instanceof) return lower_type_test();
  lower_object_operation();
}

void Translation::lower_constant() {
  const Opcode opcode = step_->opcode;
  Slot constant;
  if (opcode >= Opcode::bipush) {
    constant = Slot::of(step_->operand);
  } else if (opcode >= Opcode::dconst_0) {
    constant = Slot::of<double>(opcode - Opcode::dconst_0);
  } else if (opcode >= Opcode::fconst_0) {
    constant = Slot::of(static_cast<float>(opcode - Opcode::fconst_0));
  } else if (opcode != Opcode::aconst_null) {
    constant = Slot::of(opcode - (opcode >= Opcode::lconst_0 ? Opcode::lconst_0 : Opcode::iconst_0));
  }
  stack_.push({.type = pushed_type(opcode), .constant = constant});
}

// By running the instruction, so that its handler stays the only definition of it.
bool Translation::fold_constants() {
  const Opcode opcode = step_->opcode;
  const size_t count = info(opcode).pops.size();
  if (!stack_.top().is_constant() || !stack_.top(count - 1).is_constant() || is_integer_division(opcode)) return false;
  Slot registers[] = {stack_.top(count - 1).constant, stack_.top().constant};
  const Form form = count == 1 ? select::unary(opcode) : select::binary(opcode, false);
  Instruction code[] = {{form.handler(), 0, 0, 1}, {[](Instruction*, Slot*, Carried) {}, 0, 0, 0}};
  code->run(code, registers, {});
  stack_.drop(count);
  stack_.push({.type = pushed_type(opcode), .constant = registers[0]});
  return true;
}

// A byte that is loaded only to be masked is loaded without its sign.
bool Translation::fold_byte_mask() {
  const Value& byte = stack_.top(1);
  Instruction* load = code_.last_producer();
  if (stack_.top().constant.bits != 0xFF || load == nullptr ||
      load->run != select::get_element(Type::b, false).handler() || load->a != byte.reg || !stack_.is_temporary(byte) ||
      stack_.uses_of(byte.reg) != 1) {
    return false;
  }
  load->run = Form(Op::get_element, variant_for(Storage::uint8)).handler();
  stack_.drop(2);
  stack_.push({Type::c, load->a});
  return true;
}

void Translation::lower_arithmetic() {
  Opcode opcode = step_->opcode;
  if (is_commutative(opcode) && stack_.top(1).is_constant()) stack_.shuffle(Opcode::swap);
  if (opcode == Opcode::isub && stack_.top().is_constant()) {
    opcode = Opcode::iadd;
    stack_.push({.type = Type::i, .constant = Slot::of(-stack_.pop().constant.as<uint32_t>())});
  }
  const bool is_short_mask =
      opcode == Opcode::iand && stack_.top().is_constant() && stack_.top().constant.bits <= UINT16_MAX;
  if (is_short_mask && fold_byte_mask()) return;
  const uint16_t left = in_register(1);
  if (is_integer_division(opcode)) {
    if (divide_by_constant()) return;
    in_register(0);
    add_site();
  }
  const Value right = stack_.pop();
  stack_.drop(1);

  const Form form = select::binary(opcode, right.is_constant());
  Instruction& instruction = code_.emit(form);
  instruction.b = left;
  instruction.c = right.is_constant() ? right.constant.as<int32_t>() : static_cast<int32_t>(right.reg);
  if (form.op == Op::binary_wide_constant) as<WideInstruction>(&instruction).x = right.constant.bits;
  produce(is_short_mask ? Type::c : pushed_type(opcode), instruction.a);
}

bool Translation::divide_by_constant() {
  const Value right = stack_.top();
  const int64_t divisor = right.type == Type::j ? right.constant.as<int64_t>() : right.constant.as<int32_t>();
  if (!right.is_constant() || divisor < 2) return false;
  const auto bits = static_cast<int32_t>(std::bit_width(static_cast<uint64_t>(divisor - 1)));
  auto& division = code_.emit<DivisionInstruction>(select::division_by_constant(step_->opcode));
  division.b = stack_.top(1).reg;
  division.c = bits - 1;
  division.x = static_cast<uint64_t>((static_cast<unsigned __int128>(1) << (63 + bits)) / divisor) + 1;
  division.divisor = divisor;
  stack_.drop(2);
  produce(pushed_type(step_->opcode), division.a);
  return true;
}

void Translation::lower_unary(Opcode opcode) {
  const bool narrows = opcode >= Opcode::i2b;
  const Type result = narrows ? std::array{Type::b, Type::c, Type::s}[opcode - Opcode::i2b] : pushed_type(opcode);
  if (narrows && stack_.top().type == result) return;
  const uint16_t operand = in_register(0);
  stack_.drop(1);
  Instruction& instruction = code_.emit(select::unary(opcode));
  instruction.b = operand;
  produce(result, instruction.a);
}

void Translation::lower_increment() {
  free_local(step_->operand);
  Instruction& add = code_.emit(select::binary(Opcode::iadd, true));
  add.a = add.b = step_->operand;
  add.c = step_->extra;
}

void Translation::store_local(uint32_t reg) {
  const Value value = stack_.top();
  if (value.reg == reg) return stack_.drop(1);
  free_local(reg);
  if (!stack_.is_temporary(value) || !can_redirect(value.reg) || !redirect_result(value, reg)) {
    stack_.drop(1);
    return copy(value, reg);
  }
  // Any copies that dup made follow it.
  stack_.drop(1);
  stack_.relocate_all(value.reg, reg);
}

// If the last instruction made the value, has it write that straight to the register.
bool Translation::redirect_result(const Value& value, uint32_t reg) {
  uint16_t* result = code_.last_result();
  if (result == nullptr || *result != value.reg) return false;
  *result = reg;
  facts_.set(reg, fact_of(value));
  return true;
}

Fact Translation::fact_of(const Value& value) const {
  if (tier_ == Tier::plain || value.type != Type::reference || value.is_constant()) return {};
  Fact fact = facts_.of(value.reg);
  fact.is_non_null |= value.reg == 0 && graph_.keeps_receiver;
  return fact;
}

void Translation::note(const Value& value, Fact fact) {
  if (tier_ == Tier::optimized && !value.is_constant()) facts_.add(value.reg, fact);
}

// An inlined callee's arguments and what lies beneath them must stay where the other paths expect them.
bool Translation::can_redirect(uint32_t reg) const {
  const size_t settled = step_->scope == 0 ? 0 : argument_base_[step_->scope] + body_of_step().method.argument_count;
  return std::ranges::count(std::span(stack_.values()).first(settled), reg, &Value::reg) == 0;
}

// Before the local changes, entries that stand for its old value get a register of their own.
void Translation::free_local(uint32_t reg) {
  if (stack_.uses_of(reg) == 0) return;
  const uint32_t saved = stack_.free_register();
  copy({Type::i, reg}, saved);
  facts_.set(saved, facts_.of(reg));
  stack_.relocate_all(reg, saved);
}

void Translation::copy(const Value& value, uint32_t reg) {
  facts_.set(reg, fact_of(value));
  if (!value.is_constant()) {
    Instruction& move = code_.emit(Op::move);
    move.a = reg;
    move.b = value.reg;
  } else if (value.constant.bits <= UINT32_MAX) {
    Instruction& load = code_.emit(Op::constant);
    load.a = reg;
    load.b = static_cast<uint16_t>(value.type);
    load.c = value.constant.as<int32_t>();
  } else {
    auto& load = code_.emit<WideInstruction>(Op::wide_constant);
    load.a = reg;
    load.b = static_cast<uint16_t>(value.type);
    load.x = value.constant.bits;
  }
}

uint16_t Translation::in_register(size_t depth) {
  const Value& value = stack_.top(depth);
  if (value.is_constant()) {
    const uint32_t reg = stack_.free_register();
    copy(value, reg);
    stack_.relocate(depth, reg);
  }
  return value.reg;
}

// Pushes the last instruction's result, and tells it through `field` where to put it.
void Translation::produce(Type type, uint16_t& field) {
  field = stack_.free_register();
  stack_.push({type, field});
  facts_.set(field);
  code_.note_result(field);
}

// A real callee would not keep an argument alive after its last use, so an inlined one must not either.
std::span<const uint64_t> Translation::needed_operands(uint8_t scope, size_t step_in_block) {
  needed_operands_.assign(stack_.references().size(), 0);
  for (size_t i = stack_.size(); i-- > 0;) {
    while (scope != 0 && i < argument_base_[scope]) scope = graph_.scopes[scope].caller;
    const size_t argument = i - argument_base_[scope];
    const bool is_argument = scope != 0 && argument < graph_.scopes[scope].body->method.argument_count;
    const Value& value = stack_.values()[i];
    if (value.type != Type::reference || value.is_constant()) continue;
    if (is_argument && !liveness_.needs_argument(step_in_block, scope, argument)) continue;
    needed_operands_[value.reg / 64] |= uint64_t{1} << value.reg % 64;
  }
  return needed_operands_;
}

void Translation::record_point(Opcode operation, SitePoint::Kind kind) {
  std::span<const Value> values = stack_.values();
  // The whole step is taken again, and loads its appendix again.
  if (operation == pseudo::kCallSite || operation == pseudo::kPolymorphicCall) values = values.first(values.size() - 1);
  SitePoint point{0, kind};
  assert(point.is_of_block() || step_ < graph_.steps.data() + block_->end_step);
  point.index = point.is_of_block() ? block_ - graph_.blocks.data() : step_ - graph_.steps.data();
  points_.add(point, values);
}

void Translation::add_site_at(const Step& place, Opcode operation, SitePoint::Kind kind) {
  const size_t step_in_block = step_ - graph_.steps.data() - block_->first_step;
  const bool in_last_instruction = kind == SitePoint::Kind::after_step;
  if (kind != SitePoint::Kind::block_start) {
    for (const auto& prober : probers_) prober->at_site(place, code_.size() - (in_last_instruction ? 8 : 0));
  }
  if (has_blueprint_) record_point(operation, kind);
  code_.add_site({0, place.bci, place.scope, operation}, block_->catchers, in_last_instruction);
  const size_t point = step_in_block + (in_last_instruction ? 1 : 0);
  code_.add_references(liveness_.locals_before(point),
                       place.scope == 0 ? stack_.references() : needed_operands(place.scope, point));
  for (const Catcher& catcher : graph_.catcher_lists[block_->catchers]) {
    stack_.note_used(stack_.first_temporary());
    if (arrivals_[catcher.block].is_reached) continue;
    reach(catcher.block, {{Type::reference, stack_.first_temporary()}}, {});
  }
}

}  // namespace peep::vm
