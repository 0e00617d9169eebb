// java.lang.Class objects.
#pragma once

#include "vm/runtime/classes/class.h"
#include "vm/runtime/classes/known.h"

namespace peep::vm {

// Fields that the VM adds to java.lang.Class.
inline constinit KnownField<int32_t> mirror_class_id{"java/lang/Class", "vm.classId"};
inline constinit KnownField<Object*> mirror_protection_domain{"java/lang/Class", "vm.protectionDomain"};
inline constinit KnownField<Object*> mirror_signers{"java/lang/Class", "vm.signers"};

Object* create_mirror(Class& cls);

// Allocates the first time.
inline Object* mirror_of(Class& cls) { return cls.mirror != Ref::null ? object_at(cls.mirror) : create_mirror(cls); }

inline Class& class_of_mirror(Object* mirror) { return *class_table[mirror->get(mirror_class_id)]; }

}  // namespace peep::vm
