#include "vm/classfile/attribute_check.h"

#include <fmt/core.h>

#include <iterator>

#include "vm/classfile/descriptor.h"
#include "vm/classfile/modifiers.h"
#include "vm/classfile/names.h"

namespace peep::vm {
namespace {

// Where an attribute stands, as a bit.
enum Place : uint8_t { kClass = 1, kField = 2, kStaticField = 4, kMethod = 8, kCode = 16, kComponent = 32 };
constexpr uint8_t kMember = kField | kStaticField | kMethod, kDeclaration = kClass | kMember | kComponent;

class AttributeChecker {
 public:
  AttributeChecker(const ClassFile& file, const Grammar& grammar, const MemberInfo* member = nullptr)
      : file_(file), pool_(file.pool), grammar_(grammar), member_(member) {}

  void check_table(const Attributes& table, Place place);

 private:
  // Each of these consumes exactly one attribute's contents.
  void nothing(ByteReader& /*unused*/) {}
  void anything(ByteReader& reader) { reader.take(reader.remaining()); }
  void one_utf8(ByteReader& reader) { pool_.utf8(reader.u2()); }
  void one_class(ByteReader& reader) { pool_.class_name(reader.u2()); }
  void classes(ByteReader& reader) {
    for (unsigned left = reader.u2(); left > 0; --left) one_class(reader);
  }
  void parameters(ByteReader& reader) { reader.take(size_t{reader.u1()} * 4); }
  void constant_value(ByteReader& reader);
  void code(ByteReader& reader);
  void line_numbers(ByteReader& reader);
  void variables(ByteReader& reader) { read_variables(reader, variables_); }
  void generic_variables(ByteReader& reader) { read_variables(reader, generic_variables_); }
  void inner_classes(ByteReader& reader);
  void enclosing_method(ByteReader& reader);
  void bootstrap_methods(ByteReader& reader);
  void record(ByteReader& reader);

  void read_variables(ByteReader& reader, std::vector<uint64_t>& keys);
  void match_variables();

  struct Rule {
    std::string_view name;
    uint8_t places;
    void (AttributeChecker::*check)(ByteReader&);
    bool can_repeat = false;
  };
  static const Rule kRules[];

  const ClassFile& file_;
  const ConstantPool& pool_;
  const Grammar grammar_;
  const MemberInfo* member_;
  size_t code_length_ = 0;
  unsigned max_locals_ = 0;
  std::vector<uint64_t> variables_, generic_variables_;  // range, name and slot
};

// The common ones come first. HotSpot ignores all others, and these wherever they do not belong.
const AttributeChecker::Rule AttributeChecker::kRules[] = {
    {"Code", kMethod, &AttributeChecker::code},
    {"LineNumberTable", kCode, &AttributeChecker::line_numbers, true},
    {"LocalVariableTable", kCode, &AttributeChecker::variables, true},
    {"StackMapTable", kCode, &AttributeChecker::anything},
    {"LocalVariableTypeTable", kCode, &AttributeChecker::generic_variables, true},
    {"Signature", kDeclaration, &AttributeChecker::one_utf8},
    {"ConstantValue", kStaticField, &AttributeChecker::constant_value},
    {"Exceptions", kMethod, &AttributeChecker::classes},
    {"MethodParameters", kMethod, &AttributeChecker::parameters},
    {"Synthetic", kClass | kMember, &AttributeChecker::nothing, true},
    {"Deprecated", kClass | kMember, &AttributeChecker::nothing, true},
    {"SourceFile", kClass, &AttributeChecker::one_utf8},
    {"SourceDebugExtension", kClass, &AttributeChecker::anything},
    {"InnerClasses", kClass, &AttributeChecker::inner_classes},
    {"EnclosingMethod", kClass, &AttributeChecker::enclosing_method},
    {"BootstrapMethods", kClass, &AttributeChecker::bootstrap_methods},
    {"NestHost", kClass, &AttributeChecker::one_class},
    {"NestMembers", kClass, &AttributeChecker::classes},
    {"PermittedSubclasses", kClass, &AttributeChecker::classes},
    {"Record", kClass, &AttributeChecker::record},
    {"RuntimeVisibleAnnotations", kDeclaration, &AttributeChecker::anything},
    {"RuntimeInvisibleAnnotations", kDeclaration, &AttributeChecker::anything},
    {"RuntimeVisibleTypeAnnotations", kDeclaration, &AttributeChecker::anything},
    {"RuntimeInvisibleTypeAnnotations", kDeclaration, &AttributeChecker::anything},
    {"RuntimeVisibleParameterAnnotations", kMethod, &AttributeChecker::anything},
    {"RuntimeInvisibleParameterAnnotations", kMethod, &AttributeChecker::anything},
    {"AnnotationDefault", kMethod, &AttributeChecker::anything},
};

void AttributeChecker::check_table(const Attributes& table, Place place) {
  uint32_t seen = 0;  // a bit per rule
  static_assert(std::size(kRules) <= 32);
  table.for_each(pool_, [&](std::string_view name, Bytes contents) {
    const Rule* rule =
        std::find_if(std::begin(kRules), std::end(kRules), [&](const Rule& it) { return it.name == name; });
    if (rule == std::end(kRules) || (rule->places & place) == 0) return;
    if (file_.major_version < first_version_with(name)) return;
    const uint32_t bit = 1U << (rule - kRules);
    if ((seen & bit) != 0 && !rule->can_repeat) throw FormatError{fmt::format("Multiple '{}' attributes", name)};
    seen |= bit;
    ByteReader reader(contents);
    (this->*rule->check)(reader);
    if (reader.remaining() != 0) throw FormatError{fmt::format("Wrong {} attribute length {}", name, contents.size())};
  });
}

ConstantTag constant_tag_for(std::string_view descriptor) {
  switch (type_of(descriptor)) {
    case Type::j:
      return ConstantTag::long_;
    case Type::f:
      return ConstantTag::float_;
    case Type::d:
      return ConstantTag::double_;
    case Type::reference:
      if (descriptor != names::kStringDescriptor) throw FormatError{"Bad string initial value"};
      return ConstantTag::string;
    default:
      return ConstantTag::integer;
  }
}

void AttributeChecker::constant_value(ByteReader& reader) {
  if (pool_.tag(reader.u2()) != constant_tag_for(member_->descriptor)) {
    throw FormatError{"Inconsistent constant value type"};
  }
}

void AttributeChecker::code(ByteReader& reader) {
  const CodeAttribute code(reader.take(reader.remaining()));
  code_length_ = code.bytecode.size();
  max_locals_ = code.max_locals;
  if (code_length_ == 0 || code_length_ > UINT16_MAX) {
    throw FormatError{fmt::format("Invalid method Code length {}", code_length_)};
  }
  if (parameter_words(member_->descriptor) + (member_->is(acc::kStatic) ? 0 : 1) > max_locals_) {
    throw FormatError{"Arguments can't fit into locals"};
  }
  for (const ExceptionHandler& handler : code.handlers) {
    const bool is_empty = handler.start >= handler.end;
    if ((is_empty && grammar_.is_strict()) || std::max(handler.start, handler.end) > code_length_)
      throw FormatError{"Illegal exception table range"};
    if (handler.handler >= code_length_) throw FormatError{"Illegal exception table handler"};
    if (handler.catch_class != 0) pool_.class_name(handler.catch_class);
  }
  check_table(code.attributes, kCode);
  match_variables();
}

void AttributeChecker::line_numbers(ByteReader& reader) {
  for (unsigned left = reader.u2(); left > 0; --left) {
    if (reader.u2() >= code_length_ && grammar_.is_strict()) throw FormatError{"Invalid pc in LineNumberTable"};
    reader.u2();
  }
}

void AttributeChecker::read_variables(ByteReader& reader, std::vector<uint64_t>& keys) {
  const bool is_generic = &keys == &generic_variables_;
  for (unsigned left = reader.u2(); left > 0; --left) {
    const uint64_t start = reader.u2(), length = reader.u2(), name = reader.u2();
    const std::string_view descriptor = pool_.utf8(reader.u2());
    const uint64_t slot = reader.u2();
    pool_.utf8(name);
    if (!grammar_.is_strict()) continue;
    if (start >= code_length_ || start + length > code_length_)
      throw FormatError{"Invalid range in LocalVariableTable"};
    is_generic ? grammar_.check_field_name(pool_.utf8(name)) : grammar_.check_field(pool_.utf8(name), descriptor);
    if (slot + (!is_generic && is_wide(type_of(descriptor)) ? 1 : 0) >= max_locals_) {
      throw FormatError{fmt::format("Invalid index {} in LocalVariableTable", slot)};
    }
    keys.push_back(start << 48 | length << 32 | name << 16 | slot);
  }
}

void AttributeChecker::match_variables() {
  if (variables_.empty() || file_.major_version < kJava5) return;
  if (has_duplicates(variables_)) throw FormatError{"Duplicated LocalVariableTable attribute entry"};
  if (has_duplicates(generic_variables_)) throw FormatError{"Duplicated LocalVariableTypeTable attribute entry"};
  if (!std::includes(variables_.begin(), variables_.end(), generic_variables_.begin(), generic_variables_.end())) {
    throw FormatError{"LVTT entry does not match any LVT entry"};
  }
}

void AttributeChecker::inner_classes(ByteReader& reader) {
  constexpr uint16_t kMeaningfulFlags = 0x763F;
  std::vector<uint64_t> entries;
  for (unsigned left = reader.u2(); left > 0; --left) {
    const uint64_t inner = reader.u2(), outer = reader.u2(), name = reader.u2(), flags = reader.u2();
    pool_.class_name(inner);
    if (outer != 0 && pool_.class_name(outer)[0] == '[') {
      throw FormatError{"Outer class is an array class in InnerClasses attribute"};
    }
    if (name != 0) pool_.utf8(name);
    if (inner == outer && grammar_.is_strict()) throw FormatError{"Class is both outer and inner class"};
    check_class_modifiers(file_, flags, grammar_.strictness());
    entries.push_back(inner << 48 | outer << 32 | name << 16 | (flags & kMeaningfulFlags));
  }
  if (file_.major_version < kJava5 || !grammar_.is_strict()) return anything(reader);
  if (has_duplicates(entries)) throw FormatError{"Duplicate entry in InnerClasses attribute"};
}

void AttributeChecker::enclosing_method(ByteReader& reader) {
  one_class(reader);
  if (const uint16_t method = reader.u2(); method != 0) pool_.name_and_type(method);
}

bool is_loadable(ConstantTag tag) {
  return (tag >= ConstantTag::integer && tag <= ConstantTag::string) ||
         (tag >= ConstantTag::method_handle && tag <= ConstantTag::dynamic);
}

void AttributeChecker::bootstrap_methods(ByteReader& reader) {
  for (unsigned left = reader.u2(); left > 0; --left) {
    pool_.method_handle(reader.u2());
    for (unsigned arguments = reader.u2(); arguments > 0; --arguments) {
      if (!is_loadable(pool_.tag(reader.u2()))) throw FormatError{"Bootstrap argument has bad constant type"};
    }
  }
}

void AttributeChecker::record(ByteReader& reader) {
  for (unsigned left = reader.u2(); left > 0; --left) {
    const std::string_view name = pool_.utf8(reader.u2());
    grammar_.check_field(name, pool_.utf8(reader.u2()));
    check_table(Attributes(reader), kComponent);
  }
}

void check_bootstrap_indices(const ClassFile& file) {
  const std::optional<Bytes> table = file.attribute("BootstrapMethods");
  for (unsigned index = 1; index < file.pool.size(); ++index) {
    const ConstantTag tag = file.pool.tag(index);
    if (tag != ConstantTag::dynamic && tag != ConstantTag::invoke_dynamic) continue;
    if (!table) throw FormatError{"Missing BootstrapMethods attribute"};
    if (file.pool.dynamic(index).bootstrap_index >= read_u2(table->data())) {
      throw FormatError{"Short length on BootstrapMethods"};
    }
  }
}

}  // namespace

void check_field_attributes(const ClassFile& file, const Grammar& grammar, const MemberInfo& field) {
  AttributeChecker(file, grammar, &field).check_table(field.attributes, field.is(acc::kStatic) ? kStaticField : kField);
}

void check_method_attributes(const ClassFile& file, const Grammar& grammar, const MemberInfo& method) {
  const bool has_code = method.attributes.find(file.pool, "Code").has_value();
  if (has_code == method.is(acc::kNative | acc::kAbstract) && (grammar.is_strict() || !has_code)) {
    throw FormatError{has_code ? "Code attribute in native or abstract methods"
                               : "Absent Code attribute in method that is not native or abstract"};
  }
  AttributeChecker(file, grammar, &method).check_table(method.attributes, kMethod);
}

void check_class_attributes(const ClassFile& file, const Grammar& grammar) {
  AttributeChecker(file, grammar).check_table(file.attributes, kClass);
  check_bootstrap_indices(file);
  if (file.attribute("NestHost") && file.attribute("NestMembers")) {
    throw FormatError{"Conflicting NestHost and NestMembers attributes"};
  }
  if ((file.flags & acc::kFinal) != 0 && file.attribute("PermittedSubclasses")) {
    throw FormatError{"PermittedSubclasses attribute in final class"};
  }
}

}  // namespace peep::vm
