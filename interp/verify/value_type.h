// Verification types (JVMS 4.10.1.2).
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "interp/verify/hierarchy.h"
#include "vm/classfile/names.h"

namespace peep::vm::verifier {

// What one word of the locals or the stack holds. A long or double is followed by an upper half.
// An array is its element type and a count of dimensions, so no name is ever built or copied.
class ValueType {
 public:
  enum class Kind : uint8_t {
    top,
    integer,
    float_,
    long_,
    double_,
    upper_half,
    return_address,
    uninitialized_this,
    uninitialized,
    null,
    object,  // or an array of objects
    primitive_array,
  };

  constexpr ValueType() = default;
  // `detail` is the bci of an uninitialized object's `new` or a return address's subroutine, or an element's letter.
  constexpr explicit ValueType(Kind kind, uint16_t detail = 0) : detail_(detail), kind_(kind) {}

  static constexpr ValueType object(std::string_view name) {
    ValueType type(Kind::object);
    type.name_ = name.data();
    type.name_length_ = name.size();
    return type;
  }
  // For a primitive's descriptor letter.
  static constexpr ValueType primitive(char letter) {
    if (letter == 'J') return ValueType(Kind::long_);
    if (letter == 'D') return ValueType(Kind::double_);
    return ValueType(letter == 'F' ? Kind::float_ : Kind::integer);
  }
  static constexpr ValueType array_of_primitive(char letter) {
    return ValueType(Kind::primitive_array, letter).nested(1);
  }
  static ValueType of_descriptor(std::string_view descriptor);

  uint16_t bci() const { return detail_; }
  std::string_view name() const { return {name_, name_length_}; }
  unsigned dimensions() const { return dimensions_; }

  bool is(Kind kind) const { return kind_ == kind; }
  bool is_wide() const { return is(Kind::long_) || is(Kind::double_); }
  bool is_reference() const { return kind_ >= Kind::uninitialized_this; }
  bool is_initialized_reference() const { return kind_ >= Kind::null; }
  bool is_array() const { return dimensions_ != 0; }
  bool has_primitive_components() const { return is(Kind::primitive_array) && dimensions_ == 1; }

  // The same element type with more dimensions, or fewer.
  constexpr ValueType nested(int levels) const {
    ValueType type = *this;
    type.dimensions_ += levels;
    return type;
  }

  bool operator==(const ValueType& other) const {
    return kind_ == other.kind_ && detail_ == other.detail_ && dimensions_ == other.dimensions_ &&
           name_length_ == other.name_length_ && (name_ == other.name_ || name() == other.name());
  }

  std::string to_string() const;

 private:
  const char* name_ = nullptr;
  uint32_t name_length_ = 0;
  uint16_t detail_ = 0;
  Kind kind_ = Kind::top;
  uint8_t dimensions_ = 0;
};

using Kind = ValueType::Kind;

inline constexpr ValueType kTop;
inline constexpr ValueType kInteger(Kind::integer);
inline constexpr ValueType kUpperHalf(Kind::upper_half);
inline constexpr ValueType kNull(Kind::null);
inline constexpr ValueType kUninitializedThis(Kind::uninitialized_this);
inline constexpr ValueType kObject = ValueType::object(names::kObject);
inline constexpr ValueType kThrowable = ValueType::object(names::kThrowable);

enum class Algorithm : uint8_t { type_checking, inference };

bool is_widening(Hierarchy& hierarchy, Algorithm algorithm, const ValueType& from, const ValueType& to);

// Any object is assignable to any interface; invokeinterface checks at run time.
inline bool is_assignable(Hierarchy& hierarchy, Algorithm algorithm, const ValueType& from, const ValueType& to) {
  return from == to || to.is(Kind::top) || is_widening(hierarchy, algorithm, from, to);
}

// The most specific type to which both are assignable.
ValueType merge(Hierarchy& hierarchy, const ValueType& one, const ValueType& other);

}  // namespace peep::vm::verifier
