// The fields of java.lang.Throwable that the VM uses.
#pragma once

#include "vm/runtime/classes/known.h"
#include "vm/runtime/heap/object.h"

namespace peep::vm {

inline constinit KnownField<Object*> throwable_message{"java/lang/Throwable", "detailMessage"};
inline constinit KnownField<Object*> throwable_cause{"java/lang/Throwable", "cause"};  // itself until one is set
inline constinit KnownField<Array*> throwable_backtrace{"java/lang/Throwable", "backtrace"};
inline constinit KnownField<int32_t> throwable_depth{"java/lang/Throwable", "depth"};

}  // namespace peep::vm
