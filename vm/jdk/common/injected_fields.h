// The fields that the VM adds to the JDK's classes, besides those that vm/runtime/library.h names.
#pragma once

#include "vm/runtime/library/known.h"

namespace peep::vm {

extern const KnownField<int64_t> module_address;  // of its Module; 0 for an unnamed one
extern const KnownField<int64_t> member_name_offset;
extern const KnownField<Object*> resolved_method_holder;  // the mirror that keeps the method loaded

}  // namespace peep::vm
