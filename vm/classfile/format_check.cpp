// The constant pool's accessors check indices and tags, so reading an entry is often all that its check takes.
#include "vm/classfile/format_check.h"

#include <fmt/core.h>

#include <utility>

#include "vm/classfile/attribute_check.h"
#include "vm/classfile/descriptor.h"
#include "vm/classfile/grammar.h"
#include "vm/classfile/modifiers.h"
#include "vm/classfile/names.h"

namespace peep::vm {
namespace {

constexpr unsigned kMaxArgumentWords = 255;

bool is_supported(ConstantTag tag, uint16_t version) {
  if (tag == ConstantTag::module || tag == ConstantTag::package) return false;
  return tag < ConstantTag::method_handle || version >= (tag == ConstantTag::dynamic ? kJava11 : kJava7);
}

bool is_handle_target(ReferenceKind kind, ConstantTag tag, bool has_interface_code) {
  switch (kind) {
    case ReferenceKind::get_field:
    case ReferenceKind::get_static:
    case ReferenceKind::put_field:
    case ReferenceKind::put_static:
      return tag == ConstantTag::field;
    case ReferenceKind::invoke_virtual:
    case ReferenceKind::new_invoke_special:
      return tag == ConstantTag::method;
    case ReferenceKind::invoke_static:
    case ReferenceKind::invoke_special:
      return tag == ConstantTag::method || (tag == ConstantTag::interface_method && has_interface_code);
    case ReferenceKind::invoke_interface:
      return tag == ConstantTag::interface_method;
  }
  return false;
}

void check_method_handle(const ConstantPool& pool, const Grammar& grammar, unsigned index) {
  const auto [kind, member] = pool.method_handle(index);
  const bool is_waived = !grammar.is_strict() && grammar.dialect().waives_old_interface_handles;
  if (!is_handle_target(kind, pool.tag(member), pool.version() >= kJava8 || is_waived)) {
    throw FormatError{fmt::format("Bad method handle kind at constant pool index {}", index)};
  }
  if (!grammar.is_strict() || kind < ReferenceKind::invoke_virtual || kind == ReferenceKind::invoke_interface) return;
  if ((pool.member(member).name == "<init>") != (kind == ReferenceKind::new_invoke_special)) {
    throw FormatError{fmt::format("Bad method name at constant pool index {}", member)};
  }
}

// The name and type are checked as a constant of their own. This checks that they are of the right sort.
void check_use(const Grammar& grammar, ConstantTag tag, const NameAndType& target) {
  const bool is_method = tag != ConstantTag::field && tag != ConstantTag::dynamic;
  if (target.descriptor.starts_with('(') != is_method) {
    throw FormatError{fmt::format("{} \"{}\" has illegal signature \"{}\"", is_method ? "Method" : "Field", target.name,
                                  target.descriptor)};
  }
  if (!grammar.is_strict() || tag != ConstantTag::method) return;
  if (target.name == "<clinit>") throw FormatError{"Bad method name <clinit>"};
  grammar.check_initializer(target.name, target.descriptor);
}

void check_constant(const ConstantPool& pool, const Grammar& grammar, unsigned index) {
  const ConstantTag tag = pool.tag(index);
  if (!is_supported(tag, pool.version())) {
    throw FormatError{fmt::format("Class file version does not support constant tag {}", static_cast<int>(tag))};
  }
  switch (tag) {
    case ConstantTag::utf8:
      return grammar.check_utf8(pool.utf8(index));
    case ConstantTag::class_:
      return grammar.check_class_name(pool.class_name(index));
    case ConstantTag::string:
      pool.string(index);
      return;
    case ConstantTag::name_and_type: {
      const auto [name, descriptor] = pool.name_and_type(index);
      if (!descriptor.starts_with('(')) return grammar.check_field(name, descriptor);
      grammar.check_method(name, descriptor);
      if (grammar.dialect().checks_every_initializer_name) grammar.check_initializer(name, descriptor);
      return;
    }
    case ConstantTag::field:
    case ConstantTag::method:
    case ConstantTag::interface_method: {
      const MemberRef member = pool.member(index);
      pool.class_name(member.class_index);
      return check_use(grammar, tag, member);
    }
    case ConstantTag::dynamic:
    case ConstantTag::invoke_dynamic:
      return check_use(grammar, tag, pool.dynamic(index));
    case ConstantTag::method_handle:
      return check_method_handle(pool, grammar, index);
    case ConstantTag::method_type:
      return grammar.check_method_descriptor("", pool.method_type(index));
    default:
      return;
  }
}

void check_supertypes(const ClassFile& file, Strictness strictness) {
  const auto plain_name = [&](uint16_t index, std::string_view role) {
    const std::string_view name = file.pool.class_name(index);
    if (name[0] == '[') throw FormatError{fmt::format("Bad {} name", role)};
    return name;
  };
  const bool is_root = plain_name(file.this_class, "class") == names::kObject && file.super_class == 0;
  if (!is_root && plain_name(file.super_class, "superclass") != names::kObject && (file.flags & acc::kInterface) != 0) {
    throw FormatError{fmt::format("Interfaces must have {} as superclass", dotted(names::kObject))};
  }
  std::vector<std::string_view> names;
  names.reserve(file.interfaces.size());
  for (const uint16_t index : file.interfaces) names.push_back(plain_name(index, "interface"));
  if (strictness == Strictness::strict && has_duplicates(names)) throw FormatError{"Duplicate interface name"};
}

void check_distinct(const std::vector<MemberInfo>& members, std::string_view sort) {
  std::vector<std::pair<std::string_view, std::string_view>> keys;
  keys.reserve(members.size());
  for (const MemberInfo& member : members) keys.emplace_back(member.name, member.descriptor);
  if (!has_duplicates(keys)) return;
  const auto [name, descriptor] = *std::adjacent_find(keys.begin(), keys.end());
  throw FormatError{fmt::format("Duplicate {} name \"{}\" with signature \"{}\"", sort, name, descriptor)};
}

void check_fields(const ClassFile& file, const Grammar& grammar) {
  for (const MemberInfo& field : file.fields) {
    if (grammar.is_strict()) check_field_modifiers(file, field);
    grammar.check_field(field.name, field.descriptor);
    check_field_attributes(file, grammar, field);
  }
  if (grammar.is_strict()) check_distinct(file.fields, "field");
}

void check_methods(const ClassFile& file, const Grammar& grammar) {
  for (const MemberInfo& method : file.methods) {
    grammar.check_method(method.name, method.descriptor);
    grammar.check_initializer(method.name, method.descriptor);
    if (grammar.is_strict()) check_method_modifiers(file, method);
    check_method_kind(file, method);
    if (parameter_words(method.descriptor) + (method.is(acc::kStatic) ? 0 : 1) > kMaxArgumentWords) {
      throw FormatError{"Too many arguments in method signature"};
    }
    check_method_attributes(file, grammar, method);
  }
  if (grammar.is_strict()) check_distinct(file.methods, "method");
}

void check_parts(const ClassFile& file, Strictness strictness, const Dialect& dialect) {
  if (file.bytes.size() > kMaxClassFileBytes) {
    throw FormatError{fmt::format("Class file is larger than {} MiB", kMaxClassFileBytes >> 20)};
  }
  // First, so that a module descriptor is refused as one rather than for its constants.
  check_class_modifiers(file, file.flags, strictness);
  const Grammar grammar(file.major_version, strictness, dialect);
  for (unsigned index = 1; index < file.pool.size(); ++index) check_constant(file.pool, grammar, index);
  check_supertypes(file, strictness);
  check_fields(file, grammar);
  check_methods(file, grammar);
  check_class_attributes(file, grammar);
}

}  // namespace

void check_format(const ClassFile& file, Strictness strictness, const Dialect& dialect) {
  const std::string_view name = file.pool.class_name(file.this_class);
  try {
    check_parts(file, strictness, dialect);
  } catch (FormatError& error) {
    if (error.error_class == FormatError{}.error_class) error.message += fmt::format(" in class file {}", name);
    throw;
  }
}

}  // namespace peep::vm
