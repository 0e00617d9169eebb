#include "interp/verify/subject.h"

#include <fmt/core.h>

#include <iterator>
#include <string>

#include "vm/classfile/descriptor.h"
#include "vm/classfile/names.h"

namespace peep::vm::verifier {

Subject::Subject(const ClassFile& class_file, const MemberInfo& member, Bytes code_attribute, Hierarchy& classes,
                 Algorithm chosen)
    : file(class_file),
      pool(class_file.pool),
      method(member),
      code(code_attribute),
      hierarchy(classes),
      algorithm(chosen),
      own_type(ValueType::object(classes.own_name())) {}

void Subject::scan() {
  starts_.resize(code.bytecode.size());
  try {
    for_each_instruction([&](const Bytecode& /*unused*/) { starts_[bci] = 1; });
  } catch (const FormatError& error) {
    reject(error.message);
  }
  check_handlers();
  bci = 0;
}

void Subject::check_handlers() {
  for (const ExceptionHandler& handler : code.handlers) {
    if (!is_instruction(handler.start))
      reject_format(fmt::format("Illegal exception table start_pc {}", handler.start));
    if (!is_boundary(handler.end)) reject_format(fmt::format("Illegal exception table end_pc {}", handler.end));
    if (!is_instruction(handler.handler)) {
      reject_format(fmt::format("Illegal exception table handler_pc {}", handler.handler));
    }
    bci = handler.handler;
    if (!is_assignable(caught_type(handler), kThrowable)) {
      reject(fmt::format("Catch type is not a subclass of Throwable in exception handler {}", bci));
    }
  }
}

TypeState Subject::entry_state() const {
  TypeState state;
  if (!method.is(acc::kStatic)) {
    state.is_this_uninitialized = method.name == "<init>" && own_type != kObject;
    state.locals.push_back(state.is_this_uninitialized ? kUninitializedThis : own_type);
  }
  for (const std::string_view parameter : Parameters(method.descriptor)) {
    append(state.locals, ValueType::of_descriptor(parameter));
  }
  return state;
}

ValueType Subject::class_type(unsigned index) const {
  if (index == file.this_class) return own_type;
  const std::string_view name = pool.class_name(index);
  return name[0] == '[' ? ValueType::of_descriptor(name) : ValueType::object(name);
}

ValueType Subject::constant_type(unsigned index) const {
  switch (pool.tag(index)) {
    case ConstantTag::integer:
      return kInteger;
    case ConstantTag::float_:
      return ValueType(Kind::float_);
    case ConstantTag::long_:
      return ValueType(Kind::long_);
    case ConstantTag::double_:
      return ValueType(Kind::double_);
    case ConstantTag::string:
      return ValueType::object(names::kString);
    case ConstantTag::class_:
      return file.major_version >= kJava5 ? ValueType::object(names::kClass) : kTop;
    case ConstantTag::method_handle:
      return ValueType::object(names::kMethodHandle);
    case ConstantTag::method_type:
      return ValueType::object(names::kMethodType);
    case ConstantTag::dynamic:
      return ValueType::of_descriptor(pool.dynamic(index).descriptor);
    default:
      return kTop;
  }
}

void Subject::charge(size_t words) {
  constexpr size_t kMaxKeptWords = (size_t{512} << 20) / sizeof(ValueType);
  kept_words_ += words;
  if (kept_words_ > kMaxKeptWords) reject("Method is too complex to verify");
}

void Subject::reject(std::string_view problem, std::string_view reason) const {
  const uint8_t opcode = code.bytecode[bci];
  std::string message =
      fmt::format("{}\nException Details:\n  Location:\n    {}.{}{} @{}: {}\n", problem, own_type.name(), method.name,
                  method.descriptor, bci, opcode < std::size(kOpcodes) ? kOpcodes[opcode].name : "<illegal>");
  if (!reason.empty()) message += fmt::format("  Reason:\n    {}\n", reason);
  throw FormatError{message, names::kVerifyError};
}

void Subject::reject_format(std::string_view problem) const {
  throw FormatError{
      fmt::format("{} in method '{}'", problem, method_source_name(own_type.name(), method.name, method.descriptor))};
}

}  // namespace peep::vm::verifier
