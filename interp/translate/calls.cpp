// Lowers calls and returns, inlined ones included.
#include "interp/instructions/caches.h"
#include "interp/translate/history.h"
#include "interp/translate/quickening.h"
#include "interp/translate/translation.h"
#include "vm/runtime/classes/exemptions.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/library.h"

namespace peep::vm {

CallInstruction& Translation::emit_call(Form form, Opcode operation, unsigned argument_count, Type result) {
  uint16_t arguments[UINT8_MAX + 1];  // with an appendix
  for (unsigned i = 0; i < argument_count; ++i) arguments[i] = in_register(argument_count - 1 - i);
  add_site(operation);
  stack_.drop(argument_count);

  auto& call = code_.emit<CallInstruction>(form);
  call.tail.constant = step_->operand;
  code_.set_arguments(call, {arguments, argument_count});
  add_tail_site();
  // A native method's return writes a result even if it is void.
  produce(result, call.tail.result);
  if (result == Type::none) stack_.drop(1);
  if (result != Type::none && has_blueprint_) points_.add_result(stack_.top());
  return call;
}

void Translation::lower_appendix(Opcode operation) {
  if (operation == pseudo::kPolymorphicAppendix) {
    check_receiver(parameter_count(pool().member(step_->operand).descriptor), 0);
  }
  load_when_quickened(operation);
}

// Object's constructor does nothing for an object that is known to have no finalizer.
bool Translation::needs_no_construction(const NameAndType& callee) const {
  if (callee.name != "<init>" || callee.descriptor != "()V") return false;
  const Class* made = fact_of(stack_.top()).exact_class();
  return made != nullptr && !made->has_finalizer &&
         pool().class_name(pool().member(step_->operand).class_index) == object_class->name &&
         !object_class->declared_method("<init>")->is_rewritten;
}

void Translation::lower_invoke() {
  Opcode operation = step_->opcode;
  const auto index = static_cast<unsigned>(step_->operand);
  const bool is_dynamic = operation == Opcode::invokedynamic || operation == pseudo::kCallSite;
  const NameAndType callee = is_dynamic ? NameAndType(pool().dynamic(index)) : NameAndType(pool().member(index));
  unsigned count = parameter_count(callee.descriptor) + (is_dynamic || operation == Opcode::invokestatic ? 0 : 1);

  if (has_adapter(body_of_step().version, operation, index)) {
    lower_appendix(is_dynamic ? pseudo::kCallSiteAppendix : pseudo::kPolymorphicAppendix);
    operation = is_dynamic ? pseudo::kCallSite : pseudo::kPolymorphicCall;
  }
  if (operation == pseudo::kCallSite || operation == pseudo::kPolymorphicCall) {
    ++count;
  } else if (needs_no_construction(callee)) {
    return stack_.drop(1);
  } else if (needs_receiver_test(body_of_step().version, operation, index)) {
    check_special_receiver(count - 1);
  }

  const bool has_receiver =
      is_between(operation, Opcode::invokevirtual, Opcode::invokeinterface) && operation != Opcode::invokestatic;
  if (has_receiver) note(stack_.top(count - 1), {.is_non_null = true});
  CallInstruction& call =
      emit_call(Op::unquickened_call, operation, count, type_of(return_descriptor(callee.descriptor)));
  quicken_ahead(reinterpret_cast<Instruction&>(call), operation);
  if (operation != Opcode::invokevirtual && operation != Opcode::invokeinterface) return;
  code_.note_class_cache(&call.key);
  if (tier_ == Tier::optimized && is_handler_of(Op::call_monomorphic, call.run)) {
    const CallProfile profile = profile_of_call(body_of_step(), step_->bci);
    const bool is_behind_guard = block_->end_bci == 0;  // its block stands for no bytecode
    if (profile.kind == CallKind::megamorphic || is_behind_guard) make_megamorphic(call, *call.target);
  }
}

void Translation::check_special_receiver(size_t depth) {
  const Class& cls = *body_of_step().method.owner;
  const uint16_t receiver = in_register(depth);
  add_site(Opcode::checkcast);
  auto& test = code_.emit<WideInstruction>(select::type_test(Opcode::checkcast, false));
  test.b = receiver;
  test.c = static_cast<int32_t>(instance_test(cls.id));
  test.x = reinterpret_cast<uint64_t>(&cls);
}

void Translation::lower_multi_array() { emit_call(Op::new_multi_array, step_->opcode, step_->extra, Type::reference); }

// Also charges the call to the time slice.
void Translation::check_receiver(size_t depth, int32_t cost) {
  if (fact_of(stack_.top(depth)).is_non_null) return charge(cost);
  const uint16_t receiver = in_register(depth);
  add_site(Opcode::nop);
  Instruction& check = code_.emit(Op::check_receiver);
  check.a = cost;
  check.b = receiver;
  note(stack_.top(depth), {.is_non_null = true});
}

void Translation::charge(int32_t cost) {
  if (cost == 0) return;
  add_site(Opcode::nop);
  code_.emit(Op::charge).a = cost;
}

Edge Translation::lower_guard(std::span<const Edge> edges) {
  const Code::Scope& scope = graph_.scopes[step_->operand];
  const Method& callee = scope.body->method;
  const bool has_member = takes_member(scope.dispatch);
  const size_t depth = callee.argument_count - (has_member ? 0 : 1);
  argument_base_[step_->operand] = stack_.size() - depth - 1;
  const Class* expected = class_table[scope.guarded_class];
  if (const Class* known = fact_of(stack_.top(depth)).exact_class(); known != nullptr && expected != nullptr) {
    if (known != expected) return edges[0];
    charge(callee.call_cost);
    return edges[1];
  }

  const uint16_t first = in_register(scope.dispatch == Dispatch::static_member ? 0 : depth);
  const uint16_t last = has_member ? in_register(0) : first;
  add_site(Opcode::nop);
  auto& guard = code_.emit<WideInstruction>(expected != nullptr ? Op::guard_receiver
                                                                : Form(Op::guard_target, variant_for(scope.dispatch)));
  // A linker is charged in its target's stead.
  guard.a = scope.dispatch == Dispatch::receiver ? callee.call_cost : 1;
  guard.b = first;
  guard.x = expected != nullptr ? expected->id : callee.selector;
  if (expected != nullptr) {
    code_.note_class_cache(&guard.x);
  } else if (scope.dispatch == Dispatch::receiver) {
    const auto index = static_cast<unsigned>(graph_.calls[step_->operand - 1].operand);
    as<TargetGuard>(&guard).selector = dispatched_method(body_of_step().version, index).selector;
  } else {
    as<TargetGuard>(&guard).last_argument = last;
  }
  code_.refer(guard.c, branch_target(edges[0], false).block);
  if (scope.dispatch != Dispatch::static_member) {
    note(stack_.top(depth), expected != nullptr ? Fact::exactly(*expected) : Fact{.is_non_null = true});
  }
  return edges[1];
}

void Translation::lower_enter() {
  const Code::Scope& scope = graph_.scopes[step_->operand];
  const Method& callee = scope.body->method;
  if (takes_member(scope.dispatch)) stack_.drop(1);
  argument_base_[step_->operand] = stack_.size() - callee.argument_count;
  has_run_inlined_ = true;
  if (!needs_guard(scope.dispatch)) {
    callee.is(acc::kStatic) ? charge(callee.call_cost) : check_receiver(callee.argument_count - 1, callee.call_cost);
  }
  for (const auto& prober : probers_) prober->at_inlined_call(step_->operand);
}

void Translation::lower_return() {
  const Method& method = body_of_step().method;
  if (!is_trusted_code(*method.owner)) narrow_result(method.result);
  if (step_->opcode == pseudo::kLeave) {
    const std::optional<Value> result = method.result != Type::none ? std::optional(stack_.top()) : std::nullopt;
    stack_.drop(stack_.size() - argument_base_[step_->scope]);
    if (result) stack_.push(*result);
  } else if (method.result == Type::none) {
    mark_return(0);
    code_.emit(Op::return_void);
  } else {
    const uint16_t result = in_register(0);
    mark_return(result);
    code_.emit(Op::return_value).b = result;
  }
}

void Translation::mark_return(uint16_t result) {
  if (is_linkage_) code_.emit_aside(Op::end_linkage);
  for (const auto& prober : probers_) prober->before_return(result);
}

// ireturn cuts its int down to the declared type. javac's code never needs that, but other compilers' may.
void Translation::narrow_result(Type type) {
  if (type == Type::none || size_of(type) >= 4 || stack_.top().type == type) return;
  if (stack_.top().is_constant()) {
    uint16_t cut = 0;
    store_primitive(type, &cut, stack_.pop().constant);
    stack_.push({.type = type, .constant = load_value(type, &cut)});
  } else if (type == Type::z) {
    Instruction& mask = code_.emit(select::binary(Opcode::iand, true));
    mask.b = stack_.pop().reg;
    mask.c = 1;
    produce(type, mask.a);
  } else {
    lower_unary(type == Type::b ? Opcode::i2b : (type == Type::c ? Opcode::i2c : Opcode::i2s));
  }
}

}  // namespace peep::vm
