// The C++ types that stand for Java's, wherever the two meet: in known fields and methods, builtins, intrinsics, and
// the functions behind JNI and the JVM_* exports. calls/arguments.h adds two that only a native's parameter can have.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <type_traits>

#include "vm/classfile/descriptor.h"
#include "vm/runtime/objects/slot.h"

namespace peep::vm {

// Each has:
//   kDescriptor   how the descriptor of a Java type that it can hold begins
//   kRefusesNull  whether null is no value for it
//   from(slot)    the value
template <class T>
struct JavaType;

template <class T, char... kLetters>
struct PlainJavaType {
  static constexpr std::array kText{kLetters...};
  static constexpr std::string_view kDescriptor{kText.data(), kText.size()};
  static constexpr bool kRefusesNull = false;
  static T from(Slot slot) { return slot.as<T>(); }
};

// An unsigned type reads the same bits as its signed twin, but for the one that is Java's char.
// clang-format off
template <> struct JavaType<bool> : PlainJavaType<bool, 'Z'> {};
template <> struct JavaType<int8_t> : PlainJavaType<int8_t, 'B'> {};
template <> struct JavaType<uint8_t> : PlainJavaType<uint8_t, 'B'> {};
template <> struct JavaType<int16_t> : PlainJavaType<int16_t, 'S'> {};
template <> struct JavaType<uint16_t> : PlainJavaType<uint16_t, 'C'> {};
template <> struct JavaType<int32_t> : PlainJavaType<int32_t, 'I'> {};
template <> struct JavaType<uint32_t> : PlainJavaType<uint32_t, 'I'> {};
template <> struct JavaType<int64_t> : PlainJavaType<int64_t, 'J'> {};
template <> struct JavaType<uint64_t> : PlainJavaType<uint64_t, 'J'> {};
template <> struct JavaType<float> : PlainJavaType<float, 'F'> {};
template <> struct JavaType<double> : PlainJavaType<double, 'D'> {};
template <> struct JavaType<Ref> : PlainJavaType<Ref, 'L'> {};
template <> struct JavaType<Object*> : PlainJavaType<Object*, 'L'> {};
template <> struct JavaType<Array*> : PlainJavaType<Array*, '['> {};
// clang-format on

template <>
struct JavaType<void> {
  static constexpr std::string_view kDescriptor = "V";
};

template <>
struct JavaType<Object&> : JavaType<Object*> {
  static constexpr bool kRefusesNull = true;
  static Object& from(Slot slot) { return *slot.as<Object*>(); }
};

// The elements of a primitive array.
template <class T>
struct JavaType<std::span<T>> : PlainJavaType<Array*, '[', JavaType<T>::kDescriptor[0]> {
  static constexpr bool kRefusesNull = true;
  static std::span<T> from(Slot slot) {
    auto* array = slot.as<Array*>();
    return {array->data<T>(), static_cast<uint32_t>(array->length)};
  }
};

template <class T>
constexpr Type kTypeOf = type_of(JavaType<T>::kDescriptor);

template <class T>
bool is_value_for(Slot slot) {
  return !JavaType<T>::kRefusesNull || slot.as<Ref>() != Ref::null;
}

// Whether the C++ type with that kDescriptor can hold every value of the Java type.
constexpr bool can_hold(std::string_view held, std::string_view descriptor) {
  return held == "L" ? type_of(descriptor) == Type::reference : descriptor.starts_with(held);
}

// A C++ function's type in those terms. A receiver is its first parameter.
struct Signature {
  std::span<const std::string_view> parameters;
  Type result;

  // The owner is empty for a static method. The function may leave out the last parameters.
  constexpr bool fits(std::string_view owner, std::string_view descriptor) const {
    size_t next = 0;
    if (!owner.empty() && !parameters.empty()) {
      const std::string_view receiver = parameters[next++];
      if (receiver != "L" && !(receiver[0] == 'L' && receiver.substr(1, receiver.size() - 2) == owner)) return false;
    }
    for (const std::string_view parameter : Parameters(descriptor)) {
      if (next < parameters.size() && !can_hold(parameters[next++], parameter)) return false;
    }
    return next == parameters.size() && result == type_of(return_descriptor(descriptor));
  }

  constexpr bool fits_wholly(std::string_view owner, std::string_view descriptor) const {
    return parameters.size() == parameter_count(descriptor) + (owner.empty() ? 0 : 1) && fits(owner, descriptor);
  }
};

template <class... Types>
inline constexpr std::array<std::string_view, sizeof...(Types)> kDescriptors{JavaType<Types>::kDescriptor...};

template <class Result, class... Types>
inline constexpr Signature kSignature{kDescriptors<Types...>, kTypeOf<Result>};

}  // namespace peep::vm
