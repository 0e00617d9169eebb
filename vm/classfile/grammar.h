// Which text is well formed in a class file (JVMS 4.2, 4.3 and 4.4.7).
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "vm/classfile/dialect.h"
#include "vm/classfile/strictness.h"

namespace peep::vm {

constexpr size_t kMaxDimensions = 255;  // of an array type

// The checks throw FormatError. A lenient grammar asks only that descriptors can be taken apart.
class Grammar {
 public:
  explicit Grammar(uint16_t major_version, Strictness strictness = Strictness::strict, const Dialect& dialect = {})
      : version_(major_version), strictness_(strictness), dialect_(dialect) {}

  const Dialect& dialect() const { return dialect_; }
  Strictness strictness() const { return strictness_; }
  bool is_strict() const { return strictness_ == Strictness::strict; }

  void check_utf8(std::string_view text) const;
  // A class, an interface or an array.
  void check_class_name(std::string_view name) const;
  void check_field(std::string_view name, std::string_view descriptor) const;
  void check_field_name(std::string_view name) const;
  void check_method(std::string_view name, std::string_view descriptor) const;
  void check_method_descriptor(std::string_view name, std::string_view descriptor) const;
  // What a method called <init> or <clinit> needs besides. Any other passes.
  void check_initializer(std::string_view name, std::string_view descriptor) const;

 private:
  enum class Name : uint8_t { class_, field, method };

  bool is_name(std::string_view text, Name kind) const;
  // Takes a field descriptor off the front of the text, if one is there.
  bool take_type(std::string_view& text) const;
  bool is_type(std::string_view text) const { return take_type(text) && text.empty(); }

  uint16_t version_;
  Strictness strictness_;
  Dialect dialect_;
};

}  // namespace peep::vm
