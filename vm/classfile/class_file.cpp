#include "vm/classfile/class_file.h"

#include <fmt/core.h>

#include <utility>

#include "vm/classfile/names.h"

namespace peep::vm {
namespace {

constexpr uint32_t kMagic = 0xCAFEBABE;
constexpr uint16_t kOldestVersion = 45, kFirstStrictMinorVersion = 56, kPreviewMinor = 0xFFFF;

// For the message about a version that we cannot read, whose constants may be of unknown kinds.
std::string_view guess_class_name(ByteReader reader) {
  try {
    const ConstantPool pool(reader, AcceptedVersions().newest);
    reader.u2();
    return pool.class_name(reader.u2());
  } catch (const FormatError&) {
    return "<Unknown>";
  }
}

// In HotSpot's words. Empty if there is none.
std::string fault_in_version(uint16_t major, uint16_t minor, AcceptedVersions accepted, const ByteReader& reader) {
  const bool is_known = major >= kOldestVersion && major <= accepted.newest;
  const bool is_own_preview = major == accepted.newest && minor == kPreviewMinor;
  if (is_known && (minor == 0 || major < kFirstStrictMinorVersion || (is_own_preview && accepted.with_preview)))
    return "";

  const std::string_view name = guess_class_name(reader);
  const std::string version = fmt::format("(class file version {}.{})", major, minor);
  if (major > accepted.newest) {
    return fmt::format(
        "{} has been compiled by a more recent version of the Java Runtime {}, this version of the Java Runtime only "
        "recognizes class file versions up to {}.0",
        name, version, accepted.newest);
  }
  if (is_own_preview) {
    return fmt::format("Preview features are not enabled for {} {}. Try running with '--enable-preview'", name,
                       version);
  }
  const std::string start = fmt::format("{} {} was compiled with ", name, version);
  if (major < kOldestVersion) return start + "an invalid major version";
  if (minor != kPreviewMinor) return start + "an invalid non-zero minor version";
  return fmt::format(
      "{}preview features that are unsupported. This version of the Java Runtime only recognizes preview features for "
      "class file version {}.{}",
      start, accepted.newest, kPreviewMinor);
}

std::vector<uint16_t> read_index_list(ByteReader& reader) {
  std::vector<uint16_t> indices(reader.u2());
  for (uint16_t& index : indices) index = reader.u2();
  return indices;
}

std::vector<MemberInfo> read_members(ByteReader& reader, const ConstantPool& pool) {
  std::vector<MemberInfo> members(reader.u2());
  for (MemberInfo& member : members) {
    member.flags = reader.u2();
    member.name = pool.utf8(reader.u2());
    member.descriptor = pool.utf8(reader.u2());
    member.attributes = Attributes(reader);
  }
  return members;
}

// Before there was a flag for it, compilers wrote an attribute.
void flag_synthetic_parts(ClassFile& file) {
  const auto flag = [&](auto& part) {
    if (part.attributes.find(file.pool, "Synthetic")) part.flags |= acc::kSynthetic;
  };
  flag(file);
  for (MemberInfo& field : file.fields) flag(field);
  for (MemberInfo& method : file.methods) flag(method);
}

// Supplies the flags that old compilers left out, and drops those that mean nothing on a class or its initialiser.
void normalize_flags(ClassFile& file) {
  using namespace acc;
  file.flags &= kPublic | kFinal | kSuper | kInterface | kAbstract | kSynthetic | kAnnotation | kEnum | kModule;
  if (file.major_version < kJava5) flag_synthetic_parts(file);
  if (file.major_version < kJava6 && (file.flags & kInterface) != 0) file.flags |= kAbstract;
  for (MemberInfo& method : file.methods) {
    if (method.name == "<clinit>") method.flags = file.major_version < kJava7 ? kStatic : method.flags & kStatic;
  }
}

void skip_element_value(ByteReader& reader, unsigned depth);

void skip_element_pairs(ByteReader& reader, unsigned depth) {
  for (unsigned left = reader.u2(); left > 0; --left) {
    reader.u2();
    skip_element_value(reader, depth);
  }
}

void skip_element_value(ByteReader& reader, unsigned depth) {
  constexpr unsigned kMaxDepth = 64;  // spares the C stack
  if (depth > kMaxDepth) throw FormatError{"Annotations are nested too deeply"};
  const uint8_t tag = reader.u1();
  const uint16_t operand = reader.u2();
  if (tag == 'e') reader.u2();
  if (tag == '@') skip_element_pairs(reader, depth + 1);
  if (tag == '[') {
    for (unsigned left = operand; left > 0; --left) skip_element_value(reader, depth + 1);
  }
}

}  // namespace

uint16_t first_version_with(std::string_view attribute_name) {
  static constexpr std::pair<std::string_view, uint16_t> kLaterAttributes[] = {
      {"Signature", 49},     {"EnclosingMethod", 49},    {"AnnotationDefault", 49}, {"LocalVariableTypeTable", 49},
      {"StackMapTable", 50}, {"BootstrapMethods", 51},   {"NestHost", 55},          {"NestMembers", 55},
      {"Record", 60},        {"PermittedSubclasses", 61}};
  for (const auto& [name, version] : kLaterAttributes) {
    if (name == attribute_name) return version;
  }
  return attribute_name.ends_with("Annotations") ? 49 : kOldestVersion;
}

Attributes::Attributes(ByteReader& reader) : table_(reader.position()) {
  for (unsigned left = reader.u2(); left > 0; --left) reader.take(read_u4(reader.take(6).data() + 2));
}

std::optional<Bytes> Attributes::find(const ConstantPool& pool, std::string_view name) const {
  std::optional<Bytes> found;
  for_each(pool, [&](std::string_view candidate, Bytes contents) {
    if (candidate == name) found = contents;
  });
  return found && pool.version() >= first_version_with(name) ? found : std::nullopt;
}

CodeAttribute::CodeAttribute(Bytes contents) {
  ByteReader reader(contents);
  max_stack = reader.u2();
  max_locals = reader.u2();
  bytecode = reader.take(reader.u4());
  handlers.resize(reader.u2());
  for (ExceptionHandler& handler : handlers) handler = {reader.u2(), reader.u2(), reader.u2(), reader.u2()};
  attributes = Attributes(reader);
  if (reader.remaining() != 0) throw FormatError{"Code segment has wrong length"};
}

uint16_t major_version_of(Bytes contents) {
  constexpr size_t kEndOfVersion = 8;
  if (contents.size() < kEndOfVersion || ByteReader(contents).u4() != kMagic) return 0;
  return read_u2(&contents[kEndOfVersion - 2]);
}

ClassFile::ClassFile(std::vector<uint8_t> contents, AcceptedVersions accepted) : bytes(std::move(contents)) {
  ByteReader reader(bytes);
  if (const uint32_t magic = reader.u4(); magic != kMagic) {
    throw FormatError{fmt::format("Incompatible magic value {}", magic)};
  }
  minor_version = reader.u2();
  major_version = reader.u2();
  if (std::string fault = fault_in_version(major_version, minor_version, accepted, reader); !fault.empty()) {
    throw FormatError{std::move(fault), names::kUnsupportedClassVersionError};
  }
  pool = ConstantPool(reader, major_version);
  flags = reader.u2();
  this_class = reader.u2();
  super_class = reader.u2();
  interfaces = read_index_list(reader);
  fields = read_members(reader, pool);
  methods = read_members(reader, pool);
  attributes = Attributes(reader);
  if (reader.remaining() != 0) throw FormatError{"Extra bytes at the end"};
  normalize_flags(*this);
}

std::vector<uint16_t> ClassFile::index_list(const Attributes& table, std::string_view attribute_name) const {
  const std::optional<Bytes> contents = table.find(pool, attribute_name);
  if (!contents) return {};
  ByteReader reader(*contents);
  return read_index_list(reader);
}

int line_number(const ConstantPool& pool, const CodeAttribute& code, unsigned bci) {
  // Entries come in any order. Like HotSpot, take the first that starts at the bci, or else the last of the nearest.
  int line = -1;
  unsigned nearest = 0;
  bool is_exact = false;
  code.attributes.for_each(pool, [&](std::string_view name, Bytes contents) {
    if (name != "LineNumberTable") return;
    for (size_t at = 2; at + 4 <= contents.size() && !is_exact; at += 4) {
      const unsigned start = read_u2(&contents[at]);
      if (start > bci || start < nearest) continue;
      nearest = start;
      line = read_u2(&contents[at + 2]);
      is_exact = start == bci;
    }
  });
  return line;
}

bool has_annotation(const ConstantPool& pool, const Attributes& attributes, std::string_view type) {
  const std::optional<Bytes> contents = attributes.find(pool, "RuntimeVisibleAnnotations");
  if (!contents) return false;
  try {
    ByteReader reader(*contents);
    for (unsigned left = reader.u2(); left > 0; --left) {
      if (pool.utf8(reader.u2()) == type) return true;
      skip_element_pairs(reader, 0);
    }
    return false;
  } catch (const FormatError&) {
    return false;  // a damaged annotation does not make a class invalid
  }
}

}  // namespace peep::vm
