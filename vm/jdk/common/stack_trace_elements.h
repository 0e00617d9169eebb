// java.lang.StackTraceElement.
#pragma once

#include "vm/runtime/library/known.h"
#include "vm/runtime/objects/handle.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm {

extern const KnownClass element_class;

// Fills one in. The caller keeps the method's class from being unloaded.
void describe_position(Object* element, Position position);
// Fills in an array of them from a throwable's `backtrace`.
void describe_backtrace(const Handle& elements, const Handle& backtrace);

}  // namespace peep::vm
