// A class file, split into its parts. Attributes stay as bytes until someone asks for one.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "stats/options/jdk_version.h"
#include "vm/classfile/byte_reader.h"
#include "vm/classfile/constant_pool.h"

namespace peep::vm {

namespace acc {
constexpr uint16_t kPublic = 0x1, kPrivate = 0x2, kProtected = 0x4, kStatic = 0x8, kFinal = 0x10, kSuper = 0x20,
                   kSynchronized = 0x20, kVolatile = 0x40, kBridge = 0x40, kTransient = 0x80, kVarargs = 0x80,
                   kNative = 0x100, kInterface = 0x200, kAbstract = 0x400, kStrict = 0x800, kSynthetic = 0x1000,
                   kAnnotation = 0x2000, kEnum = 0x4000, kModule = 0x8000;
}  // namespace acc

// The class file version that brought in an attribute. In an older file it is ignored, and may hold anything.
uint16_t first_version_with(std::string_view attribute_name);

// Major versions.
constexpr uint16_t kJava5 = 49, kJava6 = 50, kJava7 = 51, kJava8 = 52, kJava9 = 53, kJava11 = 55, kJava17 = 61;

// An attribute table whose lengths are known to lie inside the file.
class Attributes {
 public:
  Attributes() = default;
  explicit Attributes(ByteReader& reader);

  // Calls visit(name, contents) for each attribute.
  template <class Visit>
  void for_each(const ConstantPool& pool, Visit visit) const {
    if (table_ == nullptr) return;
    const uint8_t* at = table_ + 2;
    for (unsigned left = read_u2(table_); left > 0; --left) {
      const Bytes contents(at + 6, read_u4(at + 2));
      visit(pool.utf8(read_u2(at)), contents);
      at = contents.data() + contents.size();
    }
  }

  // The last of that name, unless the class file is too old to have one.
  std::optional<Bytes> find(const ConstantPool& pool, std::string_view name) const;

 private:
  const uint8_t* table_ = nullptr;
};

struct MemberInfo {
  std::string_view name;
  std::string_view descriptor;
  Attributes attributes;
  uint16_t flags = 0;

  bool is(uint16_t flag) const { return (flags & flag) != 0; }
};

struct ExceptionHandler {
  uint16_t start, end, handler;
  uint16_t catch_class;  // a constant pool index; 0 catches everything
};

struct CodeAttribute {
  explicit CodeAttribute(Bytes contents);

  uint16_t max_stack;
  uint16_t max_locals;
  Bytes bytecode;
  std::vector<ExceptionHandler> handlers;
  Attributes attributes;
};

struct AcceptedVersions {
  uint16_t newest = stats::class_file_version_of(stats::kSupportedJdks.back());
  bool with_preview = false;  // of that version
};

// 0 if the bytes do not begin as a class file does.
uint16_t major_version_of(Bytes contents);

// Every view in here points into `bytes`.
struct ClassFile {
  ClassFile() = default;
  // Checks only what it takes to read the file safely, and throws FormatError.
  explicit ClassFile(std::vector<uint8_t> contents, AcceptedVersions accepted = {});
  ClassFile(ClassFile&&) = default;
  ClassFile& operator=(ClassFile&&) = default;

  std::optional<Bytes> attribute(std::string_view attribute_name) const {
    return attributes.find(pool, attribute_name);
  }
  // The entries of an attribute that is a counted list of indices, such as NestMembers; none if it is absent.
  std::vector<uint16_t> index_list(const Attributes& table, std::string_view attribute_name) const;

  std::vector<uint8_t> bytes;
  uint16_t minor_version = 0;
  uint16_t major_version = 0;
  ConstantPool pool;
  uint16_t flags = 0;
  uint16_t this_class = 0;
  uint16_t super_class = 0;
  std::vector<uint16_t> interfaces;
  std::vector<MemberInfo> fields;
  std::vector<MemberInfo> methods;
  Attributes attributes;
};

// The source line of a bytecode index, or -1.
int line_number(const ConstantPool& pool, const CodeAttribute& code, unsigned bci);

// Whether RuntimeVisibleAnnotations names the annotation type, given as a descriptor.
bool has_annotation(const ConstantPool& pool, const Attributes& attributes, std::string_view type);

}  // namespace peep::vm
