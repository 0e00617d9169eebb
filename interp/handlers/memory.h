// Fields, statics and array elements. T is the type in memory: `bool` only for stores, which keep one bit.
#pragma once

#include "interp/handlers/dispatch.h"
#include "interp/handlers/slow_paths.h"
#include "interp/instructions/caches.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm::ops {

template <class T>
[[gnu::always_inline]] inline T stored_value(Slot value) {
  if constexpr (std::is_same_v<T, bool>) {
    return (value.bits & 1) != 0;
  } else {
    return value.as<T>();
  }
}

// a = b.field
template <class T>
struct GetField {
  PEEP_OPERATION(pc, fp, carried) {
    const auto object = inputs.b().as<Ref>();
    if (object == Ref::null) [[unlikely]]
      return stop_for<throw_null_pointer>(pc, fp, carried);
    put_result(fp[pc->a], Slot::of(field_at<T>(object, static_cast<uint32_t>(pc->c))), carried);
    Next::go(after(pc), fp, carried);
  }
};

// b.field = a
template <class T>
struct PutField {
  PEEP_OPERATION(pc, fp, carried) {
    const auto object = inputs.b().as<Ref>();
    if (object == Ref::null) [[unlikely]]
      return stop_for<throw_null_pointer>(pc, fp, carried);
    T& field = field_at<T>(object, static_cast<uint32_t>(pc->c));
    field = stored_value<T>(inputs.a());
    if constexpr (std::is_same_v<T, Ref>) gc::remember(&field);
    Next::go(after(pc), fp, carried);
  }
};

// Also loads a constant object from the slot that keeps it.
template <class T>
struct GetStatic {
  PEEP_OPERATION(pc, fp, carried) {
    put_result(fp[pc->a], Slot::of(*as<WideInstruction>(pc).pointer<T>()), carried);
    Next::go(after<WideInstruction>(pc), fp, carried);
  }
};

template <class T>
struct PutStatic {
  PEEP_OPERATION(pc, fp, carried) {
    *as<WideInstruction>(pc).pointer<T>() = stored_value<T>(inputs.a());
    if constexpr (std::is_same_v<T, Ref>) class_has_young_roots[pc->c] = true;
    Next::go(after<WideInstruction>(pc), fp, carried);
  }
};

[[gnu::always_inline]] inline uint32_t length_of(Ref array) { return field_at<uint32_t>(array, sizeof(Object)); }
[[gnu::always_inline]] inline uint32_t class_id_of(Ref object) { return field_at<uint32_t>(object, 0); }

template <class T>
[[gnu::always_inline]] inline T& element_at(Ref array, uint32_t index) {
  return (&field_at<T>(array, Array::data_offset(sizeof(T))))[index];
}

template <class Index>
void throw_bad_element(Instruction* pc) {
  Slot* fp = current_thread->stack.fp;
  throw_bad_array_access(fp[pc->b].as<Array*>(), Index::template value<int32_t>({pc, fp}));
}

struct ArrayLength {
  PEEP_OPERATION(pc, fp, carried) {
    const auto array = inputs.b().as<Ref>();
    if (array == Ref::null) [[unlikely]]
      return stop_for<throw_null_pointer>(pc, fp, carried);
    put_result(fp[pc->a], Slot::of(length_of(array)), carried);
    Next::go(after(pc), fp, carried);
  }
};

// a = b[c]
template <class T, class Index>
struct GetElement {
  PEEP_OPERATION(pc, fp, carried) {
    const auto array = inputs.b().as<Ref>();
    const auto index = Index::template value<uint32_t>(inputs);
    if (array == Ref::null || index >= length_of(array)) [[unlikely]] {
      return stop_for<throw_bad_element<Index>>(pc, fp, carried);
    }
    put_result(fp[pc->a], Slot::of(element_at<T>(array, index)), carried);
    Next::go(after(pc), fp, carried);
  }
};

// b[c] = a
template <class T, class Index>
struct PutElement {
  PEEP_OPERATION(pc, fp, carried) {
    const auto array = inputs.b().as<Ref>();
    const auto index = Index::template value<uint32_t>(inputs);
    if (array == Ref::null || index >= length_of(array)) [[unlikely]] {
      return stop_for<throw_bad_element<Index>>(pc, fp, carried);
    }
    auto value = inputs.a().as<T>();
    if constexpr (std::is_same_v<T, int8_t>) {
      if (class_id_of(array) == boolean_array_id) value &= 1;
    }
    if constexpr (std::is_same_v<T, Ref>) {
      if (value != Ref::null && cached_test(class_id_of(value), element_test(class_id_of(array))) != Cached::yes)
          [[unlikely]] {
        return stop_for<check_array_store>(pc, fp, carried);
      }
      gc::remember(&element_at<T>(array, index));
    }
    element_at<T>(array, index) = value;
    Next::go(after(pc), fp, carried);
  }
};

}  // namespace peep::vm::ops
