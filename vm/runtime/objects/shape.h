#pragma once

#include <cstdint>

#include "gc/options.h"
#include "vm/runtime/objects/object.h"

namespace peep::vm {

// What the collector needs to know of a class, packed so that marking never touches a Class.
struct Shape {
  enum class Kind : uint8_t { instance, large_instance, primitive_array, reference_array };
  static constexpr uint32_t kMappedBytes = 64 * sizeof(Ref);  // references past here make an instance large

  uint64_t reference_map;  // a bit for each four bytes of an instance
  uint32_t base_size;      // an instance's size, or the offset of an array's elements
  Kind kind;
  uint8_t element_shift;
  gc::Strength strength;
  bool leads_to_metadata;  // marking such an object may keep a class, a loader or a continuation's frames

  bool is_array() const { return kind >= Kind::primitive_array; }
};

extern Shape shapes[kMaxClasses] __attribute__((visibility("hidden")));

inline size_t shaped_size(Object* object) {
  const Shape& shape = shapes[object->class_id];
  if (!shape.is_array()) return shape.base_size;
  return (shape.base_size + (static_cast<size_t>(as_array(object)->length) << shape.element_shift) + 7) & ~size_t{7};
}

}  // namespace peep::vm
