#include "vm/classfile/descriptor.h"

#include <algorithm>

namespace peep::vm {
namespace {

std::string replaced(std::string_view text, char from, char to) {
  std::string result(text);
  std::replace(result.begin(), result.end(), from, to);
  return result;
}

}  // namespace

std::string_view primitive_name(Type type) {
  switch (type) {
    case Type::z:
      return "boolean";
    case Type::b:
      return "byte";
    case Type::c:
      return "char";
    case Type::s:
      return "short";
    case Type::i:
      return "int";
    case Type::j:
      return "long";
    case Type::f:
      return "float";
    case Type::d:
      return "double";
    default:
      return "void";
  }
}

std::string dotted(std::string_view internal_name) { return replaced(internal_name, '/', '.'); }

std::string slashed(std::string_view binary_name) { return replaced(binary_name, '.', '/'); }

std::string source_name(std::string_view descriptor) {
  const size_t dimensions = descriptor.find_first_not_of('[');
  const std::string_view element = descriptor.substr(dimensions);
  std::string name =
      element[0] == 'L' ? dotted(element.substr(1, element.size() - 2)) : std::string(primitive_name(type_of(element)));
  for (size_t dimension = 0; dimension < dimensions; ++dimension) name += "[]";
  return name;
}

std::string method_source_name(std::string_view class_name, std::string_view name, std::string_view descriptor) {
  std::string text = source_name(return_descriptor(descriptor));
  text.append(" ").append(dotted(class_name)).append(class_name.empty() ? "" : ".").append(name).append("(");
  const char* separator = "";
  for (const std::string_view parameter : Parameters(descriptor)) {
    text.append(separator).append(source_name(parameter));
    separator = ", ";
  }
  return text + ')';
}

}  // namespace peep::vm
