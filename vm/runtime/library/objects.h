// Roles: the classes whose instances the VM makes, reads or treats specially.
#pragma once

#include <span>

#include "gc/options.h"
#include "vm/runtime/library/known.h"

namespace peep::vm {

#pragma GCC visibility push(hidden)
extern const KnownClass object_class, string_class, cloneable_interface, serializable_interface;

extern const KnownField<Array*> string_value;
extern const KnownField<int8_t> string_coder;  // 0 for Latin-1, and 1 for UTF-16

extern const KnownField<Object*> reference_referent;
extern const KnownField<Object*> reference_next;        // null while it is active
extern const KnownField<Object*> reference_discovered;  // links the pending ones
extern const KnownField<int64_t> soft_timestamp;
extern const KnownStatic<int64_t> soft_clock;

extern const KnownMethod<void(Object* object)> add_finalizer;
#pragma GCC visibility pop

namespace library {

struct Box {
  Type type;
  KnownClass cls;
  KnownOffset value;
};
std::span<const Box> boxes();

// That of one of the classes from which each kind of reference descends, and none for any other.
gc::Strength strength_of(const Class& cls);

// The method by which the class itself overrides the one that finalises, or null.
const Method* declared_finalizer(Class& cls);

// Initialises the class and allocates an instance, running no constructor. Raises InstantiationException.
Object* new_blank_instance(Class& cls);

}  // namespace library

}  // namespace peep::vm
