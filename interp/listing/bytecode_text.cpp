#include "interp/listing/bytecode_text.h"

#include <fmt/core.h>

#include <cmath>

#include "interp/instructions/select.h"
#include "stats/plumbing/text.h"
#include "stats/plumbing/utf8.h"
#include "vm/classfile/bytecode.h"

namespace peep::vm {
namespace {

constexpr size_t kLongestString = 24;  // in characters

std::string quoted_start(std::string_view text) {
  std::string_view rest = text;
  for (size_t taken = 0; taken < kLongestString && !rest.empty(); ++taken) {
    if (!stats::take_character(rest)) rest.remove_prefix(1);
  }
  text.remove_suffix(rest.size());
  std::string quoted = "\"";
  for (const char c : stats::escape_for_terminal(text)) quoted += c == '"' ? "\\\"" : std::string(1, c);
  return quoted + (rest.empty() ? "\"" : "\"...");
}

template <class Real>
std::string real_text(Real value, std::string_view suffix) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  const std::string digits = fmt::format("{}", value);
  return fmt::format("{}{}{}", digits, digits.find_first_of(".e") == std::string::npos ? ".0" : "", suffix);
}

bool takes_constant(Opcode opcode) {
  return is_between(opcode, Opcode::ldc, Opcode::ldc2_w) || is_between(opcode, Opcode::getstatic, Opcode::new_) ||
         is_between(opcode, Opcode::checkcast, Opcode:: instanceof) || opcode == Opcode::anewarray;
}

}  // namespace

std::string bytecode_text(const ConstantPool& pool, Bytes bytecode, uint32_t bci) {
  const Bytecode decoded = decode(bytecode, bci);
  const Opcode opcode = decoded.opcode;
  const auto written = static_cast<Opcode>(bytecode[bci]);
  const std::string_view name = info(written == Opcode::wide ? opcode : written).name;
  if (decoded.length == 1 || decoded.is_switch()) return std::string(name);
  if (decoded.has_target()) return fmt::format("{} -> {}", name, decoded.operand);
  if (takes_constant(opcode)) return fmt::format("{} {}", name, constant_text(pool, decoded.operand));
  if (opcode == Opcode::newarray) return fmt::format("{} {}", name, primitive_name(new_array_type(decoded.operand)));
  if (opcode == Opcode::iinc) return fmt::format("{} {}, {}", name, decoded.operand, decoded.extra);
  if (opcode == Opcode::multianewarray) {
    return fmt::format("{} {}, {}", name, constant_text(pool, decoded.operand), decoded.extra);
  }
  return fmt::format("{} {}", name, decoded.operand);
}

std::string constant_text(const ConstantPool& pool, unsigned index) {
  switch (pool.tag(index)) {
    case ConstantTag::integer:
      return literal_text(Type::i, {pool.number(index)});
    case ConstantTag::float_:
      return literal_text(Type::f, {pool.number(index)});
    case ConstantTag::long_:
      return literal_text(Type::j, {pool.number(index)});
    case ConstantTag::double_:
      return literal_text(Type::d, {pool.number(index)});
    case ConstantTag::class_:
      return class_text(pool.class_name(index));
    case ConstantTag::string:
      return quoted_start(pool.string(index));
    case ConstantTag::field:
    case ConstantTag::method:
    case ConstantTag::interface_method:
      return member_text(pool.class_name(pool.member(index).class_index), pool.member(index).name);
    case ConstantTag::method_handle:
      return "handle of " + constant_text(pool, pool.method_handle(index).member_index);
    case ConstantTag::method_type:
      return stats::escape_for_terminal(pool.method_type(index));
    case ConstantTag::dynamic:
    case ConstantTag::invoke_dynamic:
      return stats::escape_for_terminal(pool.dynamic(index).name);
    default:
      return fmt::format("#{}", index);  // only in code that has not been verified
  }
}

std::string literal_text(Type type, Slot value) {
  if (type == Type::reference) return "null";
  if (type == Type::j) return fmt::format("{}L", value.as<int64_t>());
  if (type == Type::f) return real_text(value.as<float>(), "f");
  if (type == Type::d) return real_text(value.as<double>(), "");
  return fmt::format("{}", value.as<int32_t>());
}

std::string class_text(std::string_view name) {
  const std::string whole = name.starts_with('[') ? source_name(name) : dotted(name);
  return stats::escape_for_terminal(std::string_view(whole).substr(whole.rfind('.') + 1));
}

std::string member_text(std::string_view class_name, std::string_view name) {
  return class_text(class_name) + "." + stats::escape_for_terminal(name);
}

}  // namespace peep::vm
