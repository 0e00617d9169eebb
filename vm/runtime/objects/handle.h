#pragma once

#include "vm/runtime/objects/object.h"

namespace peep::vm {

// Keeps an object alive, and follows it when it moves, until the end of the C++ scope.
//
// Reading a handle gives a plain pointer, so never read one in an expression that also allocates:
// `handle->set(field, new_string(...))` is wrong, and `handle.set(field, new_string(...))` is right.
class Handle {
 public:
  explicit Handle(Object* object = nullptr) : ref_(gc::ref_of(object)), outer_(innermost) {
    assert(is_plausible(object));
    innermost = this;
  }
  ~Handle() {
    if (innermost != this) [[unlikely]]
      fail_to_nest();
    innermost = outer_;
  }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  Handle& operator=(Object* object) {
    assert(is_plausible(object));
    ref_ = gc::ref_of(object);
    return *this;
  }

  Object* get() const { return object_at(ref_); }
  Array* array() const { return as_array(get()); }
  operator Object*() const { return get(); }
  Object* operator->() const { return get(); }

  template <class T>
  void set(const KnownField<T>& field, std::type_identity_t<T> value) const {
    get()->set(field, value);
  }
  void put(size_t index, Object* value) const { array()->put(index, value); }

  Ref* slot() { return &ref_; }
  Handle* outer() const { return outer_; }

  // The running thread's chain. The scheduler swaps it along with the thread.
  static inline Handle* innermost = nullptr;

 private:
  // As when a temporary handle is an argument in the making of a named one, which would then be no root.
  [[noreturn]] static void fail_to_nest();

  mutable Ref ref_;
  Handle* outer_;
};

}  // namespace peep::vm
