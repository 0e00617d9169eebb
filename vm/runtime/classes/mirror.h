// java.lang.Class objects.
#pragma once

#include "vm/runtime/classes/class.h"
#include "vm/runtime/library/classes.h"

namespace peep::vm {

Object* create_mirror(Class& cls);

// Allocates the first time.
inline Object* mirror_of(Class& cls) { return cls.mirror != Ref::null ? object_at(cls.mirror) : create_mirror(cls); }

inline Class& class_of_mirror(Object* mirror) { return *class_table[mirror->get(mirror_class_id)]; }

}  // namespace peep::vm
