// What Peep expects of the class library, as data that can be held against a class file.
#pragma once

#include <string>
#include <string_view>

#include "vm/classfile/class_file.h"
#include "vm/runtime/library/java_type.h"

namespace peep::vm {

// A class's name, with the source file that gives it. That file's folder says which JDKs it is meant for.
struct ClassName {
  constexpr ClassName(std::string_view class_name, const char* where = __builtin_FILE())
      : text(class_name), file(where) {}
  constexpr ClassName(const char* class_name, const char* where = __builtin_FILE()) : text(class_name), file(where) {}

  std::string_view text;
  const char* file;
};

struct Expectation {
  enum class Kind : uint8_t {
    class_,
    field,
    static_field,
    injected_field,  // the VM adds it to the class
    method,          // the VM calls it
    static_method,
    builtin,
    native_intrinsic,
    java_intrinsic,
    // A * at either end of a pattern's parts stands for any text.
    class_pattern,
    field_pattern,
    method_pattern,
  };

  Kind kind;
  std::string_view owner;
  std::string_view name = {};
  // A field's is its C++ type's kDescriptor. A native method may have none, and then all its namesakes are meant.
  std::string_view descriptor = {};
  const Signature* signature = nullptr;  // of the C++ function that stands in for the method
  const char* declared_in = "";

  // Whether this speaks of that member of the owner.
  bool selects(const MemberInfo& member) const;
  // How a member that it selects is not as expected. Empty if it is.
  std::string_view mismatch(const MemberInfo& member) const;

  // With dots, for a message.
  std::string text() const;
};

constexpr bool matches_pattern(std::string_view pattern, std::string_view text) {
  const bool has_open_end = pattern.ends_with('*');
  if (has_open_end) pattern.remove_suffix(1);
  if (!pattern.starts_with('*')) return has_open_end ? text.starts_with(pattern) : text == pattern;
  pattern.remove_prefix(1);
  return has_open_end ? text.find(pattern) != std::string_view::npos : text.ends_with(pattern);
}

}  // namespace peep::vm
