// Java objects as C++ sees them.
//
// Any allocation, and any call into Java, can move every object. A plain Object* is good only until then; keep an
// object across one in a Handle. Reference stores go through `set` and `put`, which apply the write barrier.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "gc/barrier.h"
#include "gc/ref.h"

namespace peep::vm {

using gc::Ref;
struct Class;
struct Object;
template <class T>
class KnownField;

constexpr uint32_t kMaxClasses = 1U << 22;

// Classes by id. No class has id 0, so an empty inline cache never matches.
extern Class* class_table[kMaxClasses] __attribute__((visibility("hidden")));

// Whether this could be null or a live object, as a pointer that was kept across a collection often could not.
bool is_plausible(const Object* object);

inline Object* object_at(Ref ref) { return reinterpret_cast<Object*>(gc::address_of(ref)); }

struct Object {
  static constexpr uint32_t kHasMonitor = 1U << 31;
  static constexpr uint32_t kHashMask = kHasMonitor - 1;

  uint32_t class_id;
  uint32_t status;  // the identity hash (0 until drawn), and kHasMonitor

  Class& cls() const { return *class_table[class_id]; }

  template <class T>
  T* address(size_t offset) {
    return reinterpret_cast<T*>(reinterpret_cast<std::byte*>(this) + offset);
  }

  // T is a primitive, Object* or Array*.
  template <class T>
  T get(size_t offset) {
    if constexpr (std::is_pointer_v<T>) {
      return static_cast<T>(object_at(*address<Ref>(offset)));
    } else {
      return *address<T>(offset);
    }
  }
  template <class T>
  void set(size_t offset, std::type_identity_t<T> value) {
    if constexpr (std::is_pointer_v<T>) {
      assert(is_plausible(this) && is_plausible(value));
      *address<Ref>(offset) = gc::ref_of(value);
      gc::remember(address<Ref>(offset));
    } else {
      *address<T>(offset) = value;
    }
  }

  template <class T>
  T get(const KnownField<T>& field) {
    return get<T>(field.offset());
  }
  template <class T>
  void set(const KnownField<T>& field, std::type_identity_t<T> value) {
    set<T>(field.offset(), value);
  }
};

struct Array : Object {
  static constexpr int32_t kMaxLength = INT32_MAX - 2;

  int32_t length;

  static constexpr size_t data_offset(size_t element_bytes) { return element_bytes == 8 ? 16 : 12; }
  static constexpr size_t size_for(size_t element_bytes, size_t count) {
    return (data_offset(element_bytes) + element_bytes * count + 7) & ~size_t{7};
  }

  template <class T>
  T* data() {
    return address<T>(data_offset(sizeof(T)));
  }
  std::byte* data(size_t element_bytes) { return address<std::byte>(data_offset(element_bytes)); }

  // For arrays of references. Neither checks the index or the element's class.
  Object* at(size_t index) { return object_at(data<Ref>()[index]); }
  void put(size_t index, Object* value) { set<Object*>(data_offset(sizeof(Ref)) + index * sizeof(Ref), value); }
};

inline Array* as_array(Object* object) { return static_cast<Array*>(object); }

}  // namespace peep::vm
