#pragma once

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// Sets `super`, `interfaces` and what subtype tests derive from them.
void set_supertypes(Class& cls, Class* super, std::vector<Class*> interfaces);

// Moves the class file's members into the class, adds the VM's own fields, and places every field.
void lay_out_members(Class& cls);

// A method of `owner` that has yet to be called.
Method make_method(Class& owner, const MemberInfo& info);

}  // namespace peep::vm
