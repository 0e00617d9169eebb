// Linkage that the JDK's java.lang.invoke carries out. All of it runs Java code.
#pragma once

#include "vm/runtime/classes/class.h"
#include "vm/runtime/library/invoke.h"

namespace peep::vm {

inline Method& method_of_member_name(Object* member_name) {
  return *reinterpret_cast<Method*>(member_name->get(member_name_method)->get(resolved_method_target));
}

// The invokedynamic at this bci. Each instruction links once, even when threads race.
LinkedCall link_call_site(const Body& caller, unsigned bci, unsigned index);
// A call of MethodHandle.invoke, invokeExact or a VarHandle access mode.
LinkedCall link_polymorphic_call(ClassVersion& from, unsigned index);
// Either of those if it is linked already, and otherwise one with no adapter. Runs nothing.
LinkedCall find_linked_call(const Body& caller, bool is_call_site, unsigned bci, unsigned index);
// Dispatch::fixed for any method but a linker that leads to another Java method.
Dispatch dispatch_of_linker(const Method& method);

Object* new_method_type(Class& from, std::string_view descriptor);
Object* link_method_handle(ClassVersion& from, unsigned index);
Object* link_dynamic_constant(ClassVersion& from, unsigned index);

}  // namespace peep::vm
