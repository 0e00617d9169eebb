// Unsafe's accessors, for its builtins and its intrinsics alike. T is a primitive or Ref.
//
// All Java threads share one OS thread and none is switched out inside these, so each is atomic and ordered as it
// stands, and a fence is nothing.
#pragma once

#include <cstring>
#include <type_traits>

#include "vm/jdk/common/natives/unsafe_address.h"
#include "vm/runtime/classes/mirror.h"

namespace peep::vm {

inline bool is_in_object(const Object* base, int64_t offset) {
  return base != nullptr && (offset & kStaticOffsetFlag) == 0;
}

template <class T>
T unsafe_get(Object& unsafe, Object* base, int64_t offset) {
  if constexpr (std::is_same_v<T, bool>) {
    return unsafe_get<int8_t>(unsafe, base, offset) != 0;
  } else {
    T value;
    std::memcpy(&value, unsafe_address(base, offset), sizeof value);  // may be unaligned
    return value;
  }
}

template <class T>
inline void unsafe_put(Object& /*unsafe*/, Object* base, int64_t offset, T value) {
  void* address = unsafe_address(base, offset);
  if constexpr (std::is_same_v<T, Ref>) {
    assert(is_plausible(base) && is_plausible(object_at(value)));
    if (is_in_object(base, offset)) {
      gc::remember(static_cast<Ref*>(address));
    } else if (base != nullptr) {  // with none it is native memory, which the collector does not trace
      return class_of_mirror(base).set_root(static_cast<Ref*>(address), object_at(value));
    }
  }
  std::memcpy(address, &value, sizeof value);
}

template <class T>
inline T unsafe_compare_and_exchange(Object& unsafe, Object* base, int64_t offset, T expected, T value) {
  const T found = unsafe_get<T>(unsafe, base, offset);
  if (found == expected) unsafe_put(unsafe, base, offset, value);
  return found;
}

template <class T>
inline bool unsafe_compare_and_set(Object& unsafe, Object* base, int64_t offset, T expected, T value) {
  return unsafe_compare_and_exchange(unsafe, base, offset, expected, value) == expected;
}

inline void unsafe_fence(Object& /*unsafe*/) {}

}  // namespace peep::vm
