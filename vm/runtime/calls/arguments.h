// How a native that may raise takes its arguments.
#pragma once

#include "vm/classfile/names.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/library/java_type.h"
#include "vm/runtime/objects/handle.h"

namespace peep::vm {

template <>
struct JavaType<Class&> {
  static constexpr std::string_view kDescriptor = names::kClassDescriptor;
  static constexpr bool kRefusesNull = true;
  static Class& from(Slot slot) { return class_of_mirror(slot.as<Object*>()); }
};

template <>
struct JavaType<const Handle&> : JavaType<Object*> {
  static Handle from(Slot slot) { return Handle(slot.as<Object*>()); }
};

// Raises NullPointerException if the parameter refuses null.
template <class Parameter>
decltype(auto) take_argument(Slot slot) {
  if (!is_value_for<Parameter>(slot)) raise(errors::kNullPointer);
  return JavaType<Parameter>::from(slot);
}

}  // namespace peep::vm
