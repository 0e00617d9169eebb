#include "interp/verify/operands.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/classfile/descriptor.h"
#include "vm/classfile/grammar.h"

namespace peep::vm::verifier {
namespace {

constexpr int32_t kFirstArrayType = 4, kLastArrayType = 11;

void require_constant(const Subject& subject, const Bytecode& instruction, bool is_suitable) {
  if (is_suitable) return;
  subject.reject(fmt::format("Illegal type at constant pool entry {} in class {}", instruction.operand,
                             dotted(subject.own_type.name())));
}

void check_switch(const Subject& subject, const Bytecode& instruction) {
  const Bytes code = subject.code.bytecode;
  for (uint32_t at = subject.bci + 1; at % 4 != 0 && subject.file.major_version < kJava7; ++at) {
    if (code[at] != 0) subject.reject("Nonzero padding byte in lookupswitch or tableswitch");
  }
  if (instruction.opcode == Opcode::tableswitch) return;
  const std::vector<SwitchCase> cases = switch_cases(code, subject.bci);
  const auto is_unsorted = [](const SwitchCase& one, const SwitchCase& next) { return one.key >= next.key; };
  if (std::adjacent_find(cases.begin(), cases.end(), is_unsorted) != cases.end()) {
    subject.reject("Bad lookupswitch instruction");
  }
}

void check_class_operand(const Subject& subject, const Bytecode& instruction) {
  require_constant(subject, instruction, subject.pool.tag(instruction.operand) == ConstantTag::class_);
  const unsigned dimensions = subject.class_type(instruction.operand).dimensions();
  if (instruction.opcode == Opcode::new_ && dimensions != 0) subject.reject("Illegal new instruction");
  if (instruction.opcode == Opcode::anewarray && dimensions == kMaxDimensions) {
    subject.reject("Illegal anewarray instruction, array has more than 255 dimensions");
  }
  if (instruction.opcode == Opcode::multianewarray &&
      (instruction.extra == 0 || static_cast<unsigned>(instruction.extra) > dimensions)) {
    subject.reject("Illegal dimension in multianewarray instruction");
  }
}

void check_field(const Subject& subject, const Bytecode& instruction) {
  require_constant(subject, instruction, subject.pool.tag(instruction.operand) == ConstantTag::field);
  if (instruction.opcode < Opcode::getfield || subject.algorithm == Algorithm::inference) return;
  const uint16_t owner = read_u2(subject.pool.contents(instruction.operand, ConstantTag::field));
  if (subject.class_type(owner).is_array()) subject.reject("Expecting reference to class");
}

bool can_invoke(const Subject& subject, Opcode opcode, ConstantTag tag) {
  if (opcode == Opcode::invokedynamic) return tag == ConstantTag::invoke_dynamic;
  if (opcode == Opcode::invokeinterface) return tag == ConstantTag::interface_method;
  return tag == ConstantTag::method || (tag == ConstantTag::interface_method && opcode != Opcode::invokevirtual &&
                                        subject.file.major_version >= kJava8);
}

// invokespecial reaches only this class, its superclasses and its direct superinterfaces.
void check_special_owner(const Subject& subject, unsigned index) {
  const ValueType owner = subject.class_type(subject.pool.member(index).class_index);
  const auto is_owner = [&](uint16_t candidate) { return candidate != 0 && subject.class_type(candidate) == owner; };
  if (owner == subject.own_type || is_owner(subject.file.super_class)) return;
  if (subject.algorithm == Algorithm::inference && subject.file.major_version < kJava7) {
    if (owner.is_array() || !subject.hierarchy.is_subclass(subject.own_type.name(), owner.name())) {
      subject.reject("Illegal use of nonvirtual function call");
    }
    return;
  }
  if (std::any_of(subject.file.interfaces.begin(), subject.file.interfaces.end(), is_owner)) return;
  if (!subject.is_assignable(subject.own_type, owner)) {
    subject.reject("Bad invokespecial instruction: current class isn't assignable to reference class.");
  }
  if (subject.hierarchy.dialect().looks_at_special_owner) {
    if (owner != kObject && subject.hierarchy.is_interface(owner.name())) {
      subject.reject("Bad invokespecial instruction: interface method to invoke is not in a direct superinterface.");
    }
  } else if (subject.pool.tag(index) == ConstantTag::interface_method) {
    subject.reject("Bad invokespecial instruction: interface method reference is in an indirect superinterface.");
  }
}

void check_invoke(const Subject& subject, const Bytecode& instruction) {
  const Opcode opcode = instruction.opcode;
  const unsigned index = instruction.operand;
  require_constant(subject, instruction, can_invoke(subject, opcode, subject.pool.tag(index)));
  const uint8_t* bytes = &subject.code.bytecode[subject.bci];
  const NameAndType callee = opcode == Opcode::invokedynamic ? NameAndType(subject.pool.dynamic(index))
                                                             : NameAndType(subject.pool.member(index));
  if (opcode == Opcode::invokedynamic && read_u2(bytes + 3) != 0) {
    subject.reject("Third and fourth operand bytes of invokedynamic must be zero");
  }
  if (opcode == Opcode::invokeinterface) {
    if (static_cast<unsigned>(instruction.extra) != parameter_words(callee.descriptor) + 1) {
      subject.reject("Inconsistent args count operand in invokeinterface");
    }
    if (bytes[4] != 0) subject.reject("Fourth operand byte of invokeinterface must be zero");
  }
  if (callee.name[0] == '<') {
    if (opcode != Opcode::invokespecial || callee.name != "<init>") subject.reject("Illegal call to internal method");
    if (!callee.descriptor.ends_with(")V")) subject.reject("Return type must be void in <init> method");
  } else if (opcode == Opcode::invokespecial) {
    check_special_owner(subject, index);
  }
}

}  // namespace

unsigned local_words(const Bytecode& instruction) {
  const Opcode opcode = instruction.opcode;
  if (opcode == Opcode::lload || opcode == Opcode::dload || opcode == Opcode::lstore || opcode == Opcode::dstore) {
    return 2;
  }
  const bool is_move =
      is_between(opcode, Opcode::iload, Opcode::aload) || is_between(opcode, Opcode::istore, Opcode::astore);
  return is_move || opcode == Opcode::iinc || opcode == Opcode::ret ? 1 : 0;
}

void check_operands(const Subject& subject, const Bytecode& instruction) {
  if (const unsigned words = local_words(instruction); words != 0) {
    if (instruction.operand + words > subject.code.max_locals) subject.reject("Illegal local variable number");
    return;
  }
  subject.for_each_target(instruction, [&](int32_t target) {
    if (!subject.is_instruction(target)) subject.reject("Illegal target of jump or branch");
  });

  switch (instruction.opcode) {
    case Opcode::ldc:
    case Opcode::ldc2_w: {
      const ValueType type = subject.constant_type(instruction.operand);
      return require_constant(subject, instruction,
                              type != kTop && type.is_wide() == (instruction.opcode == Opcode::ldc2_w));
    }
    case Opcode::tableswitch:
    case Opcode::lookupswitch:
      return check_switch(subject, instruction);
    case Opcode::getstatic:
    case Opcode::putstatic:
    case Opcode::getfield:
    case Opcode::putfield:
      return check_field(subject, instruction);
    case Opcode::invokevirtual:
    case Opcode::invokespecial:
    case Opcode::invokestatic:
    case Opcode::invokeinterface:
    case Opcode::invokedynamic:
      return check_invoke(subject, instruction);
    case Opcode::new_:
    case Opcode::anewarray:
    case Opcode::multianewarray:
    case Opcode::checkcast:
    case Opcode:: instanceof:
      return check_class_operand(subject, instruction);
    case Opcode::newarray:
      if (instruction.operand < kFirstArrayType || instruction.operand > kLastArrayType) {
        subject.reject("Illegal primitive array type");
      }
      return;
    default:
      return;
  }
}

}  // namespace peep::vm::verifier
