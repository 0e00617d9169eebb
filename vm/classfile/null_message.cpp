#include "vm/classfile/null_message.h"

#include <fmt/core.h>

#include <optional>

#include "vm/classfile/descriptor.h"
#include "vm/classfile/names.h"
#include "vm/classfile/value_sources.h"

namespace peep::vm {
namespace {

constexpr int kMaxSteps = 5;     // of an access path such as a.b[0].c
constexpr int kMaxNesting = 64;  // of indices within indices; spares the C stack

// For a class in Object's package.
std::string without_package(const std::string& name) { return name.substr(names::kObject.rfind('/') + 1); }

bool is_call(Opcode opcode) { return is_between(opcode, Opcode::invokevirtual, Opcode::invokeinterface); }

std::string owner_name(const ConstantPool& pool, const MemberRef& member) {
  const std::string name = dotted(pool.class_name(member.class_index));
  return name == dotted(names::kObject) || name == dotted(names::kString) ? without_package(name) : name;
}

std::string method_name(const ConstantPool& pool, unsigned index) {
  const MemberRef method = pool.member(index);
  std::string parameters;
  for (const std::string_view parameter : Parameters(method.descriptor)) {
    // Unlike an owner, a parameter type loses its package even if it is StringBuilder.
    const std::string name = source_name(parameter);
    const bool is_shortened = name.starts_with(dotted(names::kObject)) || name.starts_with(dotted(names::kString));
    parameters.append(parameters.empty() ? "" : ", ").append(is_shortened ? without_package(name) : name);
  }
  return fmt::format("{}.{}({})", owner_name(pool, method), method.name, parameters);
}

// Empty if the instruction does not dereference anything.
std::string failed_action(const ConstantPool& pool, const Bytecode& instruction) {
  constexpr std::string_view kElements[] = {"int",    "long",         "float", "double",
                                            "object", "byte/boolean", "char",  "short"};
  const Opcode opcode = instruction.opcode;
  if (is_between(opcode, Opcode::iaload, Opcode::saload)) {
    return fmt::format("load from {} array", kElements[opcode - Opcode::iaload]);
  }
  if (is_between(opcode, Opcode::iastore, Opcode::sastore)) {
    return fmt::format("store to {} array", kElements[opcode - Opcode::iastore]);
  }
  switch (opcode) {
    case Opcode::arraylength:
      return "read the array length";
    case Opcode::athrow:
      return "throw exception";
    case Opcode::monitorenter:
      return "enter synchronized block";
    case Opcode::monitorexit:
      return "exit synchronized block";
    case Opcode::getfield:
      return fmt::format("read field \"{}\"", pool.member(instruction.operand).name);
    case Opcode::putfield:
      return fmt::format("assign field \"{}\"", pool.member(instruction.operand).name);
    case Opcode::invokevirtual:
    case Opcode::invokespecial:
    case Opcode::invokeinterface:
      if (pool.member(instruction.operand).name == "<init>") return {};
      return fmt::format("invoke \"{}\"", method_name(pool, instruction.operand));
    default:
      return {};
  }
}

// Spells stack words as the source expressions that gave them.
class Speller {
 public:
  Speller(const ConstantPool& pool, const MemberInfo& method, const CodeAttribute& code)
      : pool_(pool), method_(method), code_(code), sources_(pool, code) {}

  std::string cause(uint32_t bci, unsigned depth) const {
    const std::optional<std::string> text = expression(bci, depth, kMaxSteps, 0);
    if (!text) return {};
    const bool is_result = is_call(decode(code_.bytecode, sources_.source(bci, depth).value_or(bci)).opcode);
    return fmt::format(" because {}\"{}\" is null", is_result ? "the return value of " : "", *text);
  }

 private:
  std::optional<std::string> expression(uint32_t user, unsigned depth, int steps, int nesting) const {
    const std::optional<uint32_t> bci = sources_.source(user, depth);
    if (!bci || steps == 0 || nesting == kMaxNesting) return std::nullopt;
    const Bytecode instruction = decode(code_.bytecode, *bci);
    const Opcode opcode = instruction.opcode;
    if (is_call(opcode)) return method_name(pool_, instruction.operand);
    if (is_between(opcode, Opcode::iconst_m1, Opcode::iconst_5)) return std::to_string(opcode - Opcode::iconst_0);
    switch (opcode) {
      case Opcode::aconst_null:
        return "null";
      case Opcode::bipush:
      case Opcode::sipush:
        return std::to_string(instruction.operand);
      case Opcode::iload:
      case Opcode::aload:
        return local_name(*bci, instruction.operand, sources_.is_overwritten(user, instruction.operand));
      case Opcode::iaload:
      case Opcode::aaload:
        return fmt::format("{}[{}]", expression(*bci, 1, steps - 1, nesting).value_or("<array>"),
                           expression(*bci, 0, steps, nesting + 1).value_or("..."));
      case Opcode::getstatic: {
        const MemberRef field = pool_.member(instruction.operand);
        return fmt::format("{}.{}", owner_name(pool_, field), field.name);
      }
      case Opcode::getfield: {
        const std::optional<std::string> holder = expression(*bci, 0, steps - 1, nesting);
        return (holder ? *holder + '.' : "").append(pool_.member(instruction.operand).name);
      }
      default:
        return std::nullopt;
    }
  }

  std::string_view declared_name(uint32_t bci, unsigned local) const {
    constexpr size_t kEntryBytes = 10;
    std::string_view found;
    code_.attributes.for_each(pool_, [&](std::string_view name, Bytes table) {
      for (size_t at = 2; name == "LocalVariableTable" && found.empty() && at < table.size(); at += kEntryBytes) {
        const unsigned start = read_u2(&table[at]), end = start + read_u2(&table[at + 2]);
        if (start <= bci && bci <= end && read_u2(&table[at + 8]) == local) found = pool_.utf8(read_u2(&table[at + 4]));
      }
    });
    return found;
  }

  std::string local_name(uint32_t bci, unsigned local, bool is_overwritten) const {
    if (const std::string_view name = declared_name(bci, local); !name.empty()) return std::string(name);
    if (!is_overwritten) {
      unsigned end = method_.is(acc::kStatic) ? 0 : 1, position = 0;
      if (local < end) return "this";
      for (const std::string_view parameter : Parameters(method_.descriptor)) {
        end += is_wide(type_of(parameter)) ? 2 : 1;
        ++position;
        if (local < end) return fmt::format("<parameter{}>", position);
      }
    }
    return fmt::format("<local{}>", local);
  }

  const ConstantPool& pool_;
  const MemberInfo& method_;
  const CodeAttribute& code_;
  const ValueSources sources_;
};

}  // namespace

std::string null_message(const ConstantPool& pool, const MemberInfo& method, unsigned bci) {
  const std::optional<Bytes> contents = method.attributes.find(pool, "Code");
  if (!contents) return {};
  const CodeAttribute code(*contents);
  const Bytecode instruction = decode(code.bytecode, bci);
  const std::string action = failed_action(pool, instruction);
  if (action.empty()) return {};
  // What an instruction dereferences is always the deepest of its operands.
  return "Cannot " + action + Speller(pool, method, code).cause(bci, popped_words(pool, instruction) - 1);
}

}  // namespace peep::vm
