// A field or an element, as instruments find it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// Good until the next collection.
struct Variable {
  Object* object = nullptr;  // null for a static field, or for native memory
  std::byte* address = nullptr;
  Type type = Type::none;
  const Field* field = nullptr;  // if it is known, and it is for a static one

  static Variable of_field(Object* object, const Field& field);
  // It has no address if the index is out of bounds.
  static Variable of_element(Array* array, int32_t index);
  // It has no address unless it lies in native memory, in a static field or within the object.
  static Variable through_unsafe(Object* base, int64_t offset, Type type);

  explicit operator bool() const { return address != nullptr; }
  uint32_t offset() const { return address - reinterpret_cast<std::byte*>(object); }
  // Null for an element.
  const Field* find_field() const;
  int32_t index() const;
};

// Its own and those that it inherits, and no static one.
void for_each_field(Object* object, const std::function<void(const Variable&)>& visit);

}  // namespace peep::vm
