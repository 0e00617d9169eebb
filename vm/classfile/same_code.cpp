#include "vm/classfile/same_code.h"

#include <algorithm>

#include "vm/classfile/bytecode.h"

namespace peep::vm {
namespace {

bool names_constant(Opcode opcode) {
  return is_between(opcode, Opcode::ldc, Opcode::ldc2_w) || is_between(opcode, Opcode::getstatic, Opcode::new_) ||
         opcode == Opcode::anewarray || opcode == Opcode::checkcast || opcode == Opcode::
      instanceof || opcode == Opcode::multianewarray;
}

struct CodeComparison {
  const ConstantPool &one_pool, &other_pool;

  bool same_constant(unsigned one, unsigned other) const {
    using enum ConstantTag;
    const ConstantTag tag = one_pool.tag(one);
    if (tag != other_pool.tag(other)) return false;
    if (integer <= tag && tag <= double_) return one_pool.number(one) == other_pool.number(other);
    if (tag == class_) return one_pool.class_name(one) == other_pool.class_name(other);
    if (tag == string) return one_pool.string(one) == other_pool.string(other);
    if (tag < field || tag > interface_method) return one == 0 && other == 0;
    const MemberRef first = one_pool.member(one), second = other_pool.member(other);
    return first.name == second.name && first.descriptor == second.descriptor &&
           same_constant(first.class_index, second.class_index);
  }

  bool same_instructions(Bytes one, Bytes other) const {
    if (one.size() != other.size()) return false;
    for (uint32_t bci = 0; bci < one.size();) {
      const Bytecode first = decode(one, bci), second = decode(other, bci);
      const bool is_same =
          names_constant(first.opcode)
              ? one[bci] == other[bci] && first.extra == second.extra && same_constant(first.operand, second.operand)
              : std::ranges::equal(one.subspan(bci, first.length), other.subspan(bci, first.length));
      if (!is_same) return false;
      bci += first.length;
    }
    return true;
  }

  bool same_code(const CodeAttribute& one, const CodeAttribute& other) const {
    const auto same_handler = [&](const ExceptionHandler& first, const ExceptionHandler& second) {
      return first.start == second.start && first.end == second.end && first.handler == second.handler &&
             same_constant(first.catch_class, second.catch_class);
    };
    return same_instructions(one.bytecode, other.bytecode) &&
           std::ranges::equal(one.handlers, other.handlers, same_handler);
  }
};

}  // namespace

bool has_same_code(const ConstantPool& one_pool, const MemberInfo& one, const ConstantPool& other_pool,
                   const MemberInfo& other) {
  try {
    const std::optional<Bytes> first = one.attributes.find(one_pool, "Code");
    const std::optional<Bytes> second = other.attributes.find(other_pool, "Code");
    if (!first || !second) return !first && !second;
    return CodeComparison{one_pool, other_pool}.same_code(CodeAttribute(*first), CodeAttribute(*second));
  } catch (const FormatError&) {
    return false;
  }
}

}  // namespace peep::vm
