#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "vm/runtime/objects/object.h"

namespace peep::vm {

// One Java value of any type: a register, an argument or a result. A long or a double is one slot.
// Narrow values are widened to int and then zero-extended, so that every store is a whole word: the processor
// cannot forward a half-word store to the whole-word load that copies the slot.
struct Slot {
  uint64_t bits = 0;

  template <class T>
  static Slot of(T value) {
    if constexpr (std::is_same_v<T, Slot>) {
      return value;
    } else if constexpr (std::is_convertible_v<T, Object*>) {
      return of(gc::ref_of(static_cast<Object*>(value)));
    } else if constexpr (sizeof(T) < 4) {
      return of(static_cast<int32_t>(value));
    } else {
      static_assert(!std::is_pointer_v<T>);
      return {std::bit_cast<std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>>(value)};
    }
  }

  template <class T>
  T as() const {
    if constexpr (std::is_pointer_v<T>) {
      return static_cast<T>(object_at(as<Ref>()));
    } else if constexpr (sizeof(T) < 4) {
      return static_cast<T>(bits);
    } else {
      return *reinterpret_cast<const T*>(&bits);
    }
  }

  // Where the collector finds a reference: the low half, on a little-endian machine.
  Ref* ref_address() { return reinterpret_cast<Ref*>(&bits); }
};

}  // namespace peep::vm
