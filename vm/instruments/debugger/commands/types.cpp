// Classes and their methods.
#include <algorithm>

#include "vm/instruments/debugger/commands/commands.h"
#include "vm/instruments/debugger/commands/shared.h"
#include "vm/instruments/debugger/state/values.h"
#include "vm/instruments/debugger/state/variables.h"
#include "vm/jdk/common/natives/class_nesting.h"
#include "vm/runtime/classes/modules.h"

namespace peep::vm::debugger {
namespace {

std::string_view as_text(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

Class& read_class(Reader& in) { return class_with(in.id()); }

// Arrays and primitives have none.
const ClassFile& read_class_file(Reader& in) {
  const ClassFile& file = read_class(in).file();
  require(!file.bytes.empty(), Error::absent_information);
  return file;
}

template <bool kIsGeneric>
void tell_signature(Reader& in, Writer& out) {
  const Class& cls = read_class(in);
  out.text(signature_of(cls));
  if (kIsGeneric) out.text(generic_signature(cls, cls.file().attributes));
}

void tell_modifiers(Reader& in, Writer& out) {
  Class& cls = read_class(in);
  out.i4(class_modifiers(cls) | (cls.flags & acc::kSuper));
}

void write_member(Writer& out, const auto& member, bool is_generic) {
  constexpr uint32_t kSyntheticBits = 0xF0000000;
  out.id(id_of(member)).text(member.name).text(member.descriptor);
  if (is_generic) out.text(generic_signature(*member.owner, member.attributes));
  const bool is_synthetic = member.is(acc::kSynthetic) || member.attributes.find(member.owner->pool(), "Synthetic");
  out.i4(member.flags | (is_synthetic ? kSyntheticBits : 0));
}

template <bool kIsGeneric>
void list_fields(Reader& in, Writer& out) {
  const std::vector<Field>& fields = read_class(in).fields;
  out.count(std::ranges::count(fields, false, &Field::is_injected));
  for (const Field& field : fields) {
    if (!field.is_injected) write_member(out, field, kIsGeneric);
  }
}

template <bool kIsGeneric>
void list_methods(Reader& in, Writer& out) {
  out.list(read_class(in).methods, [&](const Method& method) { write_member(out, method, kIsGeneric); });
}

void tell_source_file(Reader& in, Writer& out) {
  const std::string_view name = read_class(in).source_file();
  require(!name.empty(), Error::absent_information);
  out.text(name);
}

// As the JDK's agent does, it goes by names, and leaves out the anonymous.
void list_nested_types(Reader& in, Writer& out) {
  const Class& outer = read_class(in);
  const auto is_nested = [&](const Class& cls) {
    if (cls.loader != outer.loader || !cls.name.starts_with(outer.name + "$")) return false;
    const std::string_view own = std::string_view(cls.name).substr(outer.name.size() + 1);
    return own.find('$') == std::string_view::npos && own.find_first_not_of("0123456789") != std::string_view::npos;
  };
  out.list(prepared_classes(is_nested), [&](const Class* cls) { write_type(out, *cls); });
}

void list_interfaces(Reader& in, Writer& out) {
  out.list(read_class(in).interfaces, [&](const Class* interface) { out.id(id_of(*interface)); });
}

void tell_debug_extension(Reader& in, Writer& out) {
  const std::optional<Bytes> extension = read_class_file(in).attribute("SourceDebugExtension");
  require(extension.has_value(), Error::absent_information);
  out.text(as_text(*extension));
}

void tell_file_version(Reader& in, Writer& out) {
  const ClassFile& file = read_class_file(in);
  out.i4(file.major_version).i4(file.minor_version);
}

void tell_constant_pool(Reader& in, Writer& out) {
  constexpr size_t kBytesBeforePool = 8, kBytesOfCount = 2;
  const ClassFile& file = read_class_file(in);
  const Bytes rest = Bytes(file.bytes).subspan(kBytesBeforePool);
  ByteReader reader(rest);
  const ConstantPool pool(reader, file.major_version);
  out.count(pool.size()).counted(as_text(rest.first(rest.size() - reader.remaining()).subspan(kBytesOfCount)));
}

void tell_superclass(Reader& in, Writer& out) {
  const Class& cls = read_class(in);
  out.id(cls.super != nullptr && !cls.is_interface() ? id_of(*cls.super) : 0);
}

void tell_reflected_type(Reader& in, Writer& out) { write_type(out, read_class(in)); }

const Method& read_method(Reader& in) {
  in.id();
  return method_with(in.id());
}

const Method& read_method_with_code(Reader& in) {
  const Method& method = read_method(in);
  require(!method.is(acc::kNative), Error::native_method);
  require(!method.is(acc::kAbstract), Error::absent_information);
  return method;
}

void tell_lines(Reader& in, Writer& out) {
  const Method& method = read_method_with_code(in);
  const CodeAttribute code = method.code_attribute();
  std::vector<std::pair<uint16_t, uint16_t>> lines;
  code.attributes.for_each(method.owner->pool(), [&](std::string_view name, Bytes table) {
    for (size_t at = 2; name == "LineNumberTable" && at + 4 <= table.size(); at += 4) {
      lines.emplace_back(read_u2(&table[at]), read_u2(&table[at + 2]));
    }
  });
  out.id(0).id(code.bytecode.size() - 1).list(lines, [&](const auto& entry) { out.id(entry.first).i4(entry.second); });
}

template <bool kIsGeneric>
void list_variables(Reader& in, Writer& out) {
  const Method& method = read_method_with_code(in);
  const std::optional<std::vector<Variable>> variables = variables_of(method.owner->pool(), method.code_attribute());
  // javac gives no table to a method that has no variables.
  const auto has_table = [](const Method& each) {
    return !each.is(acc::kNative | acc::kAbstract) && variables_of(each.owner->pool(), each.code_attribute());
  };
  require(variables || std::ranges::any_of(method.owner->methods, has_table), Error::absent_information);
  out.i4(parameter_words(method.descriptor) + (method.is(acc::kStatic) ? 0 : 1));
  out.list(variables.value_or(std::vector<Variable>()), [&](const Variable& variable) {
    out.id(variable.start).text(variable.name).text(variable.descriptor);
    if (kIsGeneric) out.text(variable.signature);
    out.i4(variable.length).i4(variable.slot);
  });
}

void tell_bytecodes(Reader& in, Writer& out) {
  const Method& method = read_method(in);
  out.counted(method.is(acc::kNative | acc::kAbstract) ? "" : as_text(method.code_attribute().bytecode));
}

// A location in a method that has been replaced has no method's id.
void tell_if_obsolete(Reader& in, Writer& out) {
  in.id();
  out.u1(in.id() == 0);
}

}  // namespace

std::string_view generic_signature(const Class& cls, const Attributes& attributes) {
  const std::optional<Bytes> index = attributes.find(cls.pool(), "Signature");
  return index ? cls.pool().utf8(ByteReader(*index).u2()) : "";
}

std::span<const Command> type_commands() {
  using enum CommandSet;
  using enum Command::Scope;
  static constexpr Command kCommands[] = {
      {reference_type, 1, lasting, tell_signature<false>},
      {reference_type, 2, lasting, [](Reader& in, Writer& out) { out.id(id_of(read_class(in).loader->object())); }},
      {reference_type, 3, lasting, tell_modifiers},
      {reference_type, 4, lasting, list_fields<false>},
      {reference_type, 5, lasting, list_methods<false>},
      {reference_type, 7, lasting, tell_source_file},
      {reference_type, 8, present, list_nested_types},
      {reference_type, 9, lasting, [](Reader& in, Writer& out) { out.i4(status_of(read_class(in))); }},
      {reference_type, 10, lasting, list_interfaces},
      {reference_type, 11, lasting, [](Reader& in, Writer& out) { out.id(id_of(read_class(in))); }},
      {reference_type, 12, lasting, tell_debug_extension},
      {reference_type, 13, lasting, tell_signature<true>},
      {reference_type, 14, lasting, list_fields<true>},
      {reference_type, 15, lasting, list_methods<true>},
      {reference_type, 17, lasting, tell_file_version},
      {reference_type, 18, lasting, tell_constant_pool},
      {reference_type, 19, lasting, [](Reader& in, Writer& out) { out.id(id_of(module_object_of(read_class(in)))); }},
      {class_type, 1, lasting, tell_superclass},
      {class_object, 1, lasting, tell_reflected_type},
      {method, 1, lasting, tell_lines},
      {method, 2, lasting, list_variables<false>},
      {method, 3, lasting, tell_bytecodes},
      {method, 4, present, tell_if_obsolete},
      {method, 5, lasting, list_variables<true>},
  };
  return kCommands;
}

}  // namespace peep::vm::debugger
