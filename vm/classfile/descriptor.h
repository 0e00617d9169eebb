// Field and method descriptors. Everything here expects well-formed ones.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace peep::vm {

// What a descriptor's first character says about a value. Arrays are references too.
enum class Type : char {
  z = 'Z',
  b = 'B',
  c = 'C',
  s = 'S',
  i = 'I',
  j = 'J',
  f = 'F',
  d = 'D',
  reference = 'L',
  none = 'V',
};

constexpr Type type_of(std::string_view descriptor) {
  return descriptor[0] == '[' ? Type::reference : static_cast<Type>(descriptor[0]);
}

constexpr bool is_wide(Type type) { return type == Type::j || type == Type::d; }

// Bytes in a field or an array element.
constexpr unsigned size_of(Type type) {
  if (type == Type::z || type == Type::b) return 1;
  if (type == Type::c || type == Type::s) return 2;
  return is_wide(type) ? 8 : 4;
}

// The length of the field descriptor that `text` starts with.
constexpr size_t descriptor_length(std::string_view text) {
  size_t at = 0;
  while (text[at] == '[') ++at;
  return (text[at] == 'L' ? text.find(';', at) : at) + 1;
}

// The parameters of a method descriptor, as a range of field descriptors.
class Parameters {
 public:
  struct End {};
  constexpr explicit Parameters(std::string_view descriptor) : rest_(descriptor.substr(1)) {}

  constexpr Parameters begin() const { return *this; }
  static constexpr End end() { return {}; }
  constexpr bool operator!=(End /*unused*/) const { return rest_[0] != ')'; }
  constexpr std::string_view operator*() const { return rest_.substr(0, descriptor_length(rest_)); }
  constexpr void operator++() { rest_.remove_prefix(descriptor_length(rest_)); }

 private:
  friend constexpr std::string_view return_descriptor(std::string_view descriptor);
  std::string_view rest_;
};

constexpr std::string_view return_descriptor(std::string_view descriptor) {
  Parameters parameters(descriptor);
  while (parameters != Parameters::end()) ++parameters;
  return parameters.rest_.substr(1);
}

constexpr unsigned parameter_count(std::string_view descriptor) {
  unsigned count = 0;
  for ([[maybe_unused]] std::string_view parameter : Parameters(descriptor)) ++count;
  return count;
}

// As the class file counts them: a long or double is two.
constexpr unsigned parameter_words(std::string_view descriptor) {
  unsigned words = 0;
  for (const std::string_view parameter : Parameters(descriptor)) words += is_wide(type_of(parameter)) ? 2 : 1;
  return words;
}

// "int", "void" and so on; not for references.
std::string_view primitive_name(Type type);

// "java/lang/String" becomes "java.lang.String", and back.
std::string dotted(std::string_view internal_name);
std::string slashed(std::string_view binary_name);

// A field descriptor as source code spells it: "[Ljava/lang/String;" becomes "java.lang.String[]".
std::string source_name(std::string_view descriptor);

// As HotSpot's messages spell a method: "int java.lang.String.indexOf(int, int)". The class can be left empty.
std::string method_source_name(std::string_view class_name, std::string_view name, std::string_view descriptor);

}  // namespace peep::vm
