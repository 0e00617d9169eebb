#include "interp/verify/transfer.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/classfile/descriptor.h"
#include "vm/classfile/names.h"

namespace peep::vm::verifier {
namespace {

constexpr std::string_view kArrayAccessElements = "IJFDABCS";   // from iaload or iastore on
constexpr std::string_view kNewArrayElements = "....ZCFDBSIJ";  // by newarray's operand

bool has_elements(const ValueType& array, char letter) {
  if (array.is(Kind::null)) return true;
  if (letter == 'A') return array.is_array() && !array.has_primitive_components();
  return array == ValueType::array_of_primitive(letter) ||
         (letter == 'B' && array == ValueType::array_of_primitive('Z'));
}

}  // namespace

void Transfer::push(const ValueType& type) {
  append(state_.stack, type);
  if (state_.stack.size() > subject_.code.max_stack) subject_.reject("Operand stack overflow");
}

ValueType Transfer::pop_word() {
  if (state_.stack.empty()) subject_.reject("Operand stack underflow");
  const ValueType type = state_.stack.back();
  state_.stack.pop_back();
  return type;
}

ValueType Transfer::pop(const ValueType& expected) {
  ValueType type = pop_word();
  if (type.is(Kind::upper_half)) type = pop_word();
  if (!subject_.is_assignable(type, expected)) reject_operand(type, expected.to_string());
  return type;
}

// Unlike pop(kObject), takes an object that has yet to be constructed.
ValueType Transfer::pop_reference() {
  const ValueType type = pop_word();
  if (!type.is_reference()) reject_operand(type, "reference type");
  return type;
}

void Transfer::reject_operand(const ValueType& found, std::string_view expected) const {
  subject_.reject("Bad type on operand stack",
                  fmt::format("Type {} is not assignable to {}", found.to_string(), expected));
}

void Transfer::apply(const Bytecode& instruction) {
  const Opcode opcode = instruction.opcode;
  if (is_between(opcode, Opcode::iload, Opcode::aload)) return load(instruction.operand, info(opcode).pushes[0]);
  if (is_between(opcode, Opcode::istore, Opcode::astore)) return store(instruction.operand, info(opcode).pops[0]);
  if (is_between(opcode, Opcode::iaload, Opcode::saload)) return access_array(opcode);
  if (is_between(opcode, Opcode::iastore, Opcode::sastore)) return access_array(opcode);
  if (is_between(opcode, Opcode::pop, Opcode::swap)) return shuffle(opcode);
  if (is_between(opcode, Opcode::ireturn, Opcode::return_)) return return_value(opcode);
  if (is_between(opcode, Opcode::getstatic, Opcode::putfield)) return access_field(instruction);
  if (is_between(opcode, Opcode::invokevirtual, Opcode::invokedynamic)) return invoke(instruction);

  switch (opcode) {
    case Opcode::aconst_null:
      return push(kNull);
    case Opcode::ldc:
    case Opcode::ldc2_w:
      return push(subject_.constant_type(instruction.operand));
    case Opcode::iinc:
      if (state_.local(instruction.operand) != kInteger) subject_.reject("Bad local variable type");
      return;
    case Opcode::jsr:
      return push(ValueType(Kind::return_address, instruction.operand));
    case Opcode::ret:
      if (!state_.local(instruction.operand).is(Kind::return_address)) subject_.reject("Bad local variable type");
      return;
    case Opcode::new_:
      return push(ValueType(Kind::uninitialized, subject_.bci));
    case Opcode::newarray:
      pop(kInteger);
      return push(ValueType::array_of_primitive(kNewArrayElements[instruction.operand]));
    case Opcode::anewarray:
      pop(kInteger);
      return push(subject_.class_type(instruction.operand).nested(1));
    case Opcode::multianewarray:
      for (int32_t left = instruction.extra; left > 0; --left) pop(kInteger);
      return push(subject_.class_type(instruction.operand));
    case Opcode::arraylength:
      if (const ValueType array = pop_reference(); !array.is_array() && array != kNull)
        reject_operand(array, "array type");
      return push(kInteger);
    case Opcode::athrow:
      pop(kThrowable);
      return;
    case Opcode::checkcast:
      pop(kObject);
      return push(subject_.class_type(instruction.operand));
    case Opcode:: instanceof:
      pop(kObject);
      return push(kInteger);
    default:
      return apply_fixed_effect(info(opcode));
  }
}

void Transfer::apply_fixed_effect(const OpcodeInfo& effect) {
  // HotSpot's older verifier lets only the tests for null see an object that has yet to be constructed.
  const bool needs_initialized = subject_.algorithm == Algorithm::inference && !effect.name.ends_with("null");
  for (std::string_view letters = effect.pops; !letters.empty(); letters.remove_suffix(1)) {
    if (letters.back() != 'A') {
      pop(ValueType::primitive(letters.back()));
    } else if (needs_initialized) {
      pop(kObject);
    } else {
      pop_reference();
    }
  }
  for (const char letter : effect.pushes) push(ValueType::primitive(letter));
}

void Transfer::load(unsigned index, char letter) {
  const ValueType& type = state_.local(index);
  if (letter == 'A' ? !type.is_reference() : type != ValueType::primitive(letter)) {
    subject_.reject("Bad local variable type", fmt::format("Local {} has type {}", index, type.to_string()));
  }
  push(type);
}

void Transfer::store(unsigned index, char letter) {
  if (letter != 'A') {
    state_.store(index, pop(ValueType::primitive(letter)));
  } else if (!state_.stack.empty() && state_.stack.back().is(Kind::return_address)) {
    state_.store(index, pop_word());
  } else {
    state_.store(index, pop_reference());
  }
  has_changed_locals_ = true;
}

void Transfer::access_array(Opcode opcode) {
  const bool is_store = opcode >= Opcode::iastore;
  const char letter = kArrayAccessElements[opcode - (is_store ? Opcode::iastore : Opcode::iaload)];
  if (is_store) pop(letter == 'A' ? kObject : ValueType::primitive(letter));
  pop(kInteger);
  const ValueType array = pop_reference();
  if (!has_elements(array, letter)) {
    subject_.reject(fmt::format("Bad type on operand stack in {}", info(opcode).name),
                    fmt::format("Invalid type: {}", array.to_string()));
  }
  if (is_store) return;
  if (letter != 'A') return push(ValueType::primitive(letter));
  push(array == kNull ? kNull : array.nested(-1));
}

// These move words without regard to their types, but may neither split a long or double nor touch a top.
void Transfer::shuffle(Opcode opcode) {
  const auto [moved, passed] = shuffle_of(opcode);
  std::vector<ValueType>& stack = state_.stack;
  if (stack.size() < moved + passed) subject_.reject("Operand stack underflow");
  const size_t first_moved = stack.size() - moved, first_passed = first_moved - passed;
  if (stack[first_moved].is(Kind::upper_half) || stack[first_passed].is(Kind::upper_half) ||
      std::find(stack.begin() + first_passed, stack.end(), kTop) != stack.end()) {
    subject_.reject("Bad type on operand stack");
  }

  if (opcode <= Opcode::pop2) return stack.resize(first_moved);
  if (opcode == Opcode::swap) return std::swap(stack[first_moved], stack[first_passed]);
  if (stack.size() + moved > subject_.code.max_stack) subject_.reject("Operand stack overflow");
  for (size_t word = 0; word < moved; ++word) stack.push_back(stack[first_moved + word]);
  std::rotate(stack.begin() + first_passed, stack.end() - moved, stack.end());
}

void Transfer::return_value(Opcode opcode) {
  const std::string_view result = return_descriptor(subject_.method.descriptor);
  if (opcode == Opcode::return_) {
    if (result != "V") subject_.reject("Method expects a return value");
    if (state_.is_this_uninitialized && subject_.method.name == "<init>") {
      subject_.reject("Constructor must call super() or this() before return");
    }
    return;
  }
  const ValueType type = opcode == Opcode::areturn ? pop_reference() : pop(ValueType::primitive(info(opcode).pops[0]));
  if (result == "V") subject_.reject("Method does not expect a return value");
  if (const ValueType expected = ValueType::of_descriptor(result); !subject_.is_assignable(type, expected)) {
    subject_.reject("Bad return type",
                    fmt::format("Type {} is not assignable to {}", type.to_string(), expected.to_string()));
  }
}

void Transfer::access_field(const Bytecode& instruction) {
  const Opcode opcode = instruction.opcode;
  const MemberRef field = subject_.pool.member(instruction.operand);
  const ValueType type = ValueType::of_descriptor(field.descriptor);
  const bool is_store = opcode == Opcode::putstatic || opcode == Opcode::putfield;
  if (is_store) pop(type);
  if (opcode >= Opcode::getfield) {
    const ValueType owner = subject_.class_type(field.class_index);
    // A constructor may set its own class's fields before it calls super().
    if (is_store && !state_.stack.empty() && state_.stack.back() == kUninitializedThis && owner == subject_.own_type &&
        subject_.hierarchy.declares_field(field)) {
      pop_word();
    } else {
      check_protected(owner, field, pop(owner));
    }
  }
  if (!is_store) push(type);
}

void Transfer::invoke(const Bytecode& instruction) {
  const Opcode opcode = instruction.opcode;
  const MemberRef callee = opcode == Opcode::invokedynamic ? MemberRef{subject_.pool.dynamic(instruction.operand), 0}
                                                           : subject_.pool.member(instruction.operand);
  for (const std::string_view parameter : Parameters(callee.descriptor)) {
    parameters_.push_back(ValueType::of_descriptor(parameter));
  }
  for (; !parameters_.empty(); parameters_.pop_back()) pop(parameters_.back());

  if (opcode != Opcode::invokestatic && opcode != Opcode::invokedynamic) {
    const ValueType owner = subject_.class_type(callee.class_index);
    if (callee.name == "<init>") {
      construct(owner, callee);
    } else if (opcode == Opcode::invokevirtual) {
      check_protected(owner, callee, pop(owner));
    } else {
      pop(opcode == Opcode::invokespecial ? subject_.own_type : owner);
    }
  }
  if (callee.descriptor.back() != 'V') push(ValueType::of_descriptor(return_descriptor(callee.descriptor)));
}

void Transfer::construct(const ValueType& owner, const NameAndType& constructor) {
  const ValueType receiver = pop_reference();
  if (receiver == kUninitializedThis) {
    const uint16_t super = subject_.file.super_class;
    if (owner != subject_.own_type && (super == 0 || owner != subject_.class_type(super))) {
      subject_.reject("Bad <init> method call");
    }
    state_.replace(receiver, subject_.own_type);
    state_.is_this_uninitialized = false;
  } else if (receiver.is(Kind::uninitialized)) {
    // A stack map can name a `new` whose operand has not been checked yet.
    const unsigned index = decode(subject_.code.bytecode, receiver.bci()).operand;
    if (subject_.pool.tag(index) != ConstantTag::class_ || subject_.class_type(index) != owner) {
      subject_.reject("Call to wrong <init> method");
    }
    check_protected(owner, constructor, owner);
    state_.replace(receiver, owner);
  } else {
    subject_.reject("Bad operand type when invoking <init>");
  }
  has_changed_locals_ = true;
}

// JVMS 4.10.1.8: a protected member inherited from another package may be used only on this class's own instances.
void Transfer::check_protected(const ValueType& owner, const NameAndType& member, const ValueType& receiver) const {
  if (receiver == subject_.own_type || owner.is_array()) return;
  if (!subject_.hierarchy.is_foreign_protected(owner.name(), member)) return;
  if (receiver.is_array() && member.name == names::kClone) return;  // public in arrays
  if (receiver == kObject || !subject_.is_assignable(receiver, subject_.own_type)) {
    subject_.reject("Bad access to protected data", fmt::format("Type {} is not assignable to {}", receiver.to_string(),
                                                                subject_.own_type.to_string()));
  }
}

}  // namespace peep::vm::verifier
