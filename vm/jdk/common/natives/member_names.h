// java.lang.invoke.MemberName, by which method handles and stack frames refer to members, and the rest of
// MethodHandleNatives.
#pragma once

#include "vm/runtime/classes/class.h"
#include "vm/runtime/objects/handle.h"

namespace peep::vm {

constexpr int32_t kCallerSensitive = 0x100000;  // among a member's flags

// A ResolvedMethodName.
Object* new_resolved_method(Method& method);

// Makes the MemberName stand for the method, called as its declaration suggests. Leaves the name and type alone.
void fill_member_name(const Handle& member_name, Method& method);

}  // namespace peep::vm
