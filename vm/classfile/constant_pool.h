#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "vm/classfile/byte_reader.h"

namespace peep::vm {

enum class ConstantTag : uint8_t {
  unusable = 0,
  utf8 = 1,
  integer = 3,
  float_ = 4,
  long_ = 5,
  double_ = 6,
  class_ = 7,
  string = 8,
  field = 9,
  method = 10,
  interface_method = 11,
  name_and_type = 12,
  method_handle = 15,
  method_type = 16,
  dynamic = 17,
  invoke_dynamic = 18,
  module = 19,
  package = 20,
};

enum class ReferenceKind : uint8_t {
  get_field = 1,
  get_static,
  put_field,
  put_static,
  invoke_virtual,
  invoke_static,
  invoke_special,
  new_invoke_special,
  invoke_interface,
};

struct NameAndType {
  std::string_view name;
  std::string_view descriptor;
};

struct MemberRef : NameAndType {
  uint16_t class_index;
};

struct DynamicRef : NameAndType {
  uint16_t bootstrap_index;
};

struct MethodHandleRef {
  ReferenceKind kind;
  uint16_t member_index;
};

// An index over the constants in a class file's bytes. Text is modified UTF-8.
// Each accessor throws FormatError when the index holds something else.
class ConstantPool {
 public:
  ConstantPool() = default;
  ConstantPool(ByteReader& reader, uint16_t major_version);

  // Of the class file. It decides which attribute names mean anything.
  uint16_t version() const { return version_; }
  size_t size() const { return offsets_.size(); }
  ConstantTag tag(unsigned index) const {
    return index < size() && offsets_[index] != 0 ? static_cast<ConstantTag>(start_[offsets_[index]])
                                                  : ConstantTag::unusable;
  }

  std::string_view utf8(unsigned index) const {
    const uint8_t* entry = contents(index, ConstantTag::utf8);
    return {reinterpret_cast<const char*>(entry + 2), read_u2(entry)};
  }
  std::string_view class_name(unsigned index) const { return utf8(read_u2(contents(index, ConstantTag::class_))); }
  std::string_view string(unsigned index) const { return utf8(read_u2(contents(index, ConstantTag::string))); }
  std::string_view method_type(unsigned index) const {
    return utf8(read_u2(contents(index, ConstantTag::method_type)));
  }
  // The bits of an integer or float (zero-extended), long or double.
  uint64_t number(unsigned index) const;
  NameAndType name_and_type(unsigned index) const {
    const uint8_t* entry = contents(index, ConstantTag::name_and_type);
    return {utf8(read_u2(entry)), utf8(read_u2(entry + 2))};
  }
  // A field, method or interface method.
  MemberRef member(unsigned index) const {
    const ConstantTag kind = tag(index);
    if (kind < ConstantTag::field || kind > ConstantTag::interface_method) reject(index);
    const uint8_t* entry = contents(index, kind);
    return {name_and_type(read_u2(entry + 2)), read_u2(entry)};
  }
  DynamicRef dynamic(unsigned index) const;  // a dynamic constant or call site
  MethodHandleRef method_handle(unsigned index) const;

  // The bytes after the tag.
  const uint8_t* contents(unsigned index, ConstantTag expected) const {
    if (tag(index) != expected) reject(index);
    return start_ + offsets_[index] + 1;
  }

 private:
  [[noreturn]] static void reject(unsigned index);

  const uint8_t* start_ = nullptr;
  std::vector<uint32_t> offsets_;
  uint16_t version_ = 0;
};

}  // namespace peep::vm
