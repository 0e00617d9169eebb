#include "interp/verify/value_type.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/classfile/names.h"

namespace peep::vm::verifier {
namespace {

bool is_array_interface(std::string_view name) { return name == names::kCloneable || name == names::kSerializable; }

// How many times a component can be taken with a reference as the result.
unsigned reference_depth(const ValueType& type) { return type.dimensions() - (type.is(Kind::primitive_array) ? 1 : 0); }

}  // namespace

ValueType ValueType::of_descriptor(std::string_view descriptor) {
  int dimensions = 0;
  while (descriptor[dimensions] == '[') ++dimensions;
  const char letter = descriptor[dimensions];
  if (letter == 'L')
    return object(descriptor.substr(dimensions + 1, descriptor.size() - dimensions - 2)).nested(dimensions);
  return dimensions == 0 ? primitive(letter) : array_of_primitive(letter).nested(dimensions - 1);
}

std::string ValueType::to_string() const {
  constexpr std::string_view kNames[] = {"top",           "integer",    "float",         "long",
                                         "double",        "upper half", "returnAddress", "uninitializedThis",
                                         "uninitialized", "null"};
  const std::string brackets(dimensions_, '[');
  if (is(Kind::primitive_array)) return fmt::format("'{}{}'", brackets, static_cast<char>(detail_));
  if (is_array()) return fmt::format("'{}L{};'", brackets, name());
  if (is(Kind::object)) return fmt::format("'{}'", name());
  if (is(Kind::uninitialized)) return fmt::format("uninitialized {}", bci());
  return std::string(kNames[static_cast<size_t>(kind_)]);
}

// The order of the questions decides which classes get loaded, and is the same as HotSpot's.
bool is_widening(Hierarchy& hierarchy, Algorithm algorithm, const ValueType& from, const ValueType& to) {
  if (!from.is_initialized_reference() || !to.is_initialized_reference()) return false;
  if (from.is(Kind::null)) return true;
  if (!to.is(Kind::object) || reference_depth(from) < to.dimensions()) return false;
  if (to.name() == kObject.name()) return true;
  if (algorithm == Algorithm::inference && from.dimensions() > to.dimensions()) {
    // HotSpot's older verifier takes an array of primitives for a plain Object.
    return is_array_interface(to.name()) ||
           (reference_depth(from) == to.dimensions() && hierarchy.is_interface(to.name()));
  }
  const bool is_interface = hierarchy.is_interface(to.name());
  if (from.dimensions() > to.dimensions()) return is_array_interface(to.name());
  return is_interface || hierarchy.is_subclass(from.name(), to.name());
}

ValueType merge(Hierarchy& hierarchy, const ValueType& one, const ValueType& other) {
  if (one == other) return one;
  if (!one.is_initialized_reference() || !other.is_initialized_reference()) return kTop;
  if (one.is(Kind::null)) return other;
  if (other.is(Kind::null)) return one;

  const unsigned depth = std::min(reference_depth(one), reference_depth(other));
  const ValueType objects = kObject.nested(static_cast<int>(depth));
  if (one == objects || other == objects) return objects;
  if (one.dimensions() > depth || other.dimensions() > depth) {
    const ValueType& shallower = one.dimensions() > depth ? other : one;
    return shallower.dimensions() == depth && is_array_interface(shallower.name()) ? shallower : objects;
  }
  if (hierarchy.is_interface(one.name()) || hierarchy.is_interface(other.name())) return objects;
  return ValueType::object(hierarchy.common_superclass(one.name(), other.name())).nested(static_cast<int>(depth));
}

}  // namespace peep::vm::verifier
