// What Unsafe's pairs of a base object and an offset mean.
//
// The offset is added to the base's address, which is zero for null. Statics live outside the heap, so theirs is an
// absolute address with a flag, and the base is the owner's mirror.
#pragma once

#include <cstdint>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

constexpr int64_t kStaticOffsetFlag = int64_t{1} << 62;

inline int64_t unsafe_offset_of(const Field& field) {
  return field.is(acc::kStatic) ? reinterpret_cast<int64_t>(field.static_address()) | kStaticOffsetFlag : field.offset;
}

inline void* unsafe_address(Object* base, int64_t offset) {
  const bool is_static = (offset & kStaticOffsetFlag) != 0;
  return reinterpret_cast<void*>(is_static ? offset - kStaticOffsetFlag : reinterpret_cast<int64_t>(base) + offset);
}

}  // namespace peep::vm
