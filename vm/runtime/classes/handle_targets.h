// What a method handle refers to (JVMS 5.4.3.5), whether a constant names it or a Lookup does.
//
// `caller` is null for the library's own lookups, which may reach anything. These raise LinkageErrors.
#pragma once

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// An array has Object's members. Links the class.
Class& class_with_members_of(Class& named);

// The library checks access to fields itself, and whether they are static.
Field& resolve_handle_field(Class* caller, Class& named, const NameAndType& wanted);
// For invoke_special, the method that will run.
Method& resolve_handle_method(Class* caller, ReferenceKind kind, Class& named, const NameAndType& wanted);

}  // namespace peep::vm
