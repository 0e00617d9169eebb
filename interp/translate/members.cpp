// Lowers what touches objects and classes, calls apart.
#include "interp/instructions/caches.h"
#include "interp/translate/quickening.h"
#include "interp/translate/translation.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

// In the order of iaload and iastore.
constexpr Type kElementTypes[] = {Type::i, Type::j, Type::f, Type::d, Type::reference, Type::b, Type::c, Type::s};

}  // namespace

void Translation::quicken_ahead(Instruction& instruction, Opcode operation) {
  if (tier_ == Tier::optimized) quicken_if_ready(instruction, operation, body_of_step(), step_->bci);
}

// An instruction that takes nothing from the stack and pushes an object.
void Translation::load_when_quickened(Opcode operation) {
  add_site(operation);
  auto& load = code_.emit<WideInstruction>(Op::unquickened_load);
  load.b = step_->operand;
  produce(Type::reference, load.a);
  quicken_ahead(load, operation);
  if (operation == Opcode::new_ && is_handler_of(Op::new_object, load.run)) {
    note(stack_.top(), Fact::exactly(*class_table[load.x]));
  } else if (load.run == select::get_static(Type::reference).handler() && *load.pointer<Ref>() != Ref::null) {
    note(stack_.top(), Fact::exactly(object_at(*load.pointer<Ref>())->cls()));
  }
}

void Translation::lower_ldc() {
  const auto index = static_cast<unsigned>(step_->operand);
  const ConstantTag tag = pool().tag(index);
  if (ConstantTag::integer <= tag && tag <= ConstantTag::double_) {
    constexpr Type kTypes[] = {Type::i, Type::f, Type::j, Type::d};
    const Type type = kTypes[static_cast<int>(tag) - static_cast<int>(ConstantTag::integer)];
    return stack_.push({.type = type, .constant = {pool().number(index)}});
  }
  load_when_quickened(Opcode::ldc);
  const Type type = tag == ConstantTag::dynamic ? type_of(pool().dynamic(index).descriptor) : Type::reference;
  if (type == Type::reference) return;
  const uint16_t box = stack_.pop().reg;
  Instruction& unbox = code_.emit(select::get_field(type));
  unbox.b = box;
  unbox.c = sizeof(Object);
  produce(type, unbox.a);
}

// Before version 53 any method of the class may assign its final fields, though none assigns javac's own.
bool Translation::fold_static_final() {
  const Field* field = try_resolve_field(body_of_step().version, step_->operand);
  if (field == nullptr || !field->is(acc::kStatic) || !field->is(acc::kFinal) || field->type() == Type::reference ||
      field->owner->state != Class::State::initialized ||
      (field->owner->file().major_version < 53 && !field->is(acc::kSynthetic))) {
    return false;
  }
  stack_.push({.type = field->type(), .constant = load_value(field->type(), field->static_address())});
  return true;
}

void Translation::lower_field() {
  const Opcode opcode = step_->opcode;
  if (opcode == Opcode::getstatic && tier_ == Tier::optimized && fold_static_final()) return;
  const bool is_static = opcode == Opcode::getstatic || opcode == Opcode::putstatic;
  const bool is_store = opcode == Opcode::putstatic || opcode == Opcode::putfield;
  const uint16_t value = is_store ? in_register(0) : 0;
  const uint16_t object = is_static ? 0 : in_register(is_store ? 1 : 0);
  add_site();
  if (!is_static) note(stack_.top(is_store ? 1 : 0), {.is_non_null = true});
  stack_.drop((is_store ? 1 : 0) + (is_static ? 0 : 1));

  Instruction& access = code_.emit(select::unquickened(opcode));
  access.a = value;
  access.b = is_static ? step_->operand : object;
  if (!is_static) access.c = step_->operand;
  if (!is_store) produce(type_of(pool().member(step_->operand).descriptor), access.a);
  quicken_ahead(access, opcode);
  if (opcode != Opcode::putfield) return;
  for (const auto& prober : probers_) prober->after_putfield(*step_, object, value);
}

void Translation::lower_element() {
  const bool is_store = step_->opcode >= Opcode::iastore;
  const Type type = kElementTypes[step_->opcode - (is_store ? Opcode::iastore : Opcode::iaload)];
  if (type == Type::b && boolean_array_id == 0) boolean_array_id = array_class_of(primitive_class(Type::z)).id;
  const size_t index_depth = is_store ? 1 : 0;
  const uint16_t value = is_store ? in_register(0) : 0;
  const uint16_t array = in_register(index_depth + 1);
  const Value index = stack_.top(index_depth);
  add_site();
  stack_.drop(index_depth + 2);

  Instruction& access = code_.emit(is_store ? select::put_element(type, index.is_constant())
                                            : select::get_element(type, index.is_constant()));
  access.a = value;
  access.b = array;
  access.c = index.is_constant() ? index.constant.as<int32_t>() : static_cast<int32_t>(index.reg);
  if (!is_store) produce(type, access.a);
}

void Translation::lower_type_test() {
  const bool is_cast = step_->opcode == Opcode::checkcast;
  const Class* type = tier_ == Tier::optimized ? try_resolve_class(body_of_step().version, step_->operand) : nullptr;
  if (type != nullptr) {
    const Fact fact = fact_of(stack_.top());
    const bool passes = fact.is_null_or(*type);
    if (is_cast && (passes || (!type->is_interface() && library::has_only_sure_casts(body_of_step().method)))) return;
    if (!is_cast && fact.is_non_null && (passes || fact.is_exact)) {
      stack_.drop(1);
      return stack_.push({.type = Type::z, .constant = Slot::of(passes)});
    }
  }
  const uint16_t operand = in_register(0);
  add_site();
  Instruction& test = code_.emit(select::unquickened(step_->opcode));
  test.b = operand;
  test.c = step_->operand;
  if (is_cast) {
    note(stack_.top(), {.type = type});
  } else {
    const Value object = stack_.pop();
    produce(Type::z, test.a);
    if (test.a != operand) last_test_ = {step_, object, type};
  }
  quicken_ahead(test, step_->opcode);
}

void Translation::lower_object_operation() {
  const Opcode opcode = step_->opcode;
  if (opcode == Opcode::new_ || opcode == pseudo::kOwnMirror) return load_when_quickened(opcode);

  // The rest take one operand.
  const uint16_t operand = in_register(0);
  add_site();
  stack_.drop(1);
  if (opcode == Opcode::anewarray) {
    Instruction& allocation = code_.emit(select::unquickened(opcode));
    allocation.b = operand;
    allocation.c = step_->operand;
    produce(Type::reference, allocation.a);
    quicken_ahead(allocation, opcode);
  } else if (opcode == Opcode::newarray) {
    const Type element = new_array_type(step_->operand);
    Instruction& allocation = code_.emit(select::new_array(element));
    allocation.b = operand;
    allocation.c = static_cast<int32_t>(array_class_of(primitive_class(element)).id);
    produce(Type::reference, allocation.a);
  } else if (opcode == Opcode::arraylength) {
    Instruction& length = code_.emit(Op::array_length);
    length.b = operand;
    produce(Type::i, length.a);
  } else if (opcode == Opcode::monitorenter) {
    code_.emit(events::locked.is_watched() ? Op::monitor_enter_slowly : Op::monitor_enter).b = operand;
    add_tail_site(opcode);
  } else if (opcode == Opcode::monitorexit) {
    code_.emit(events::locked.is_watched() ? Op::monitor_exit_slowly : Op::monitor_exit).b = operand;
  } else {
    code_.emit(opcode == Opcode::athrow ? Op::throw_exception : Op::rethrow).b = operand;
  }
}

}  // namespace peep::vm
