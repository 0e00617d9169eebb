// Unsafe's accessors, for its builtins and its intrinsics alike. T is a primitive or Ref.
//
// All Java threads share one OS thread and none is switched out inside these, so on the Java heap each is atomic
// and ordered as it stands. Native memory, which has no base, may be shared with another OS thread or process.
#pragma once

#include <atomic>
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
T unsafe_get_volatile(Object& unsafe, Object* base, int64_t offset) {
  const T value = unsafe_get<T>(unsafe, base, offset);
  if (base == nullptr) std::atomic_thread_fence(std::memory_order_acquire);
  return value;
}

template <class T>
inline void unsafe_put_volatile(Object& unsafe, Object* base, int64_t offset, T value) {
  if (base == nullptr) std::atomic_thread_fence(std::memory_order_release);
  unsafe_put(unsafe, base, offset, value);
  if (base == nullptr) std::atomic_thread_fence(std::memory_order_seq_cst);
}

template <class T>
inline T unsafe_compare_and_exchange(Object& unsafe, Object* base, int64_t offset, T expected, T value) {
  if constexpr (std::is_integral_v<T>) {
    // Unlike the newer builtins, this one also orders the plain accesses around it.
    if (base == nullptr) [[unlikely]]
      return __sync_val_compare_and_swap(static_cast<T*>(unsafe_address(base, offset)), expected, value);
  }
  const T found = unsafe_get<T>(unsafe, base, offset);
  if (found == expected) unsafe_put(unsafe, base, offset, value);
  return found;
}

template <class T>
inline bool unsafe_compare_and_set(Object& unsafe, Object* base, int64_t offset, T expected, T value) {
  return unsafe_compare_and_exchange(unsafe, base, offset, expected, value) == expected;
}

inline void unsafe_load_fence(Object& /*unsafe*/) { std::atomic_thread_fence(std::memory_order_acquire); }
inline void unsafe_store_fence(Object& /*unsafe*/) { std::atomic_thread_fence(std::memory_order_release); }
inline void unsafe_full_fence(Object& /*unsafe*/) { std::atomic_thread_fence(std::memory_order_seq_cst); }

}  // namespace peep::vm
