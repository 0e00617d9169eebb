// Finding members by name, and choosing among overriding methods. Nothing here checks access.
#pragma once

#include <string_view>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// JVMS 5.4.3.2, 5.4.3.3 and 5.4.3.4: the member, declared or inherited, or null.
Field* lookup_field(Class& cls, std::string_view name, std::string_view descriptor);
// Also finds MethodHandle's invokeBasic and linkTo methods, under any descriptor.
Method* lookup_method(Class& cls, std::string_view name, std::string_view descriptor);
// Its last step: a method that the class gets from its superinterfaces alone.
Method* lookup_in_interfaces(Class& cls, std::string_view name, std::string_view descriptor);

// JVMS 2.9.3: whether the method of that name in that class takes any descriptor.
bool is_signature_polymorphic(Class& cls, std::string_view name);
// Whether it is a public one, such as MethodHandle.invoke. The library makes code for each descriptor of those.
bool needs_invoker(Class& cls, std::string_view name);

// Whether a virtual call always runs the method itself.
inline bool is_monomorphic(const Method& method) {
  return method.is(acc::kPrivate | acc::kFinal) || (method.owner->is(acc::kFinal) && !method.is(acc::kAbstract));
}

// JVMS 5.4.6: what a virtual or interface call of `resolved` runs on this class of receiver.
// Raises AbstractMethodError and IncompatibleClassChangeError.
Method& select_method(Class& receiver, Method& resolved);

// What to select by, for a call that names this class or interface. An interface's method that is only inherited
// gets a stand-in, because the name decides: through an interface the receiver must implement that very one, which the
// verifier does not check, and through a class the rules are those of a class's method.
Method& as_member_of(Class& named, Method& resolved);
// What an interface call would find in the class, or null. It may be abstract, or not public.
Method* find_implementation(Class& cls, const Method& interface_method);
// Selection's last step: the one default method that the class inherits.
Method& select_default_method(Class& receiver, Method& resolved);
[[noreturn]] void raise_not_implementing(const Class& receiver, const Class& interface);

// The nearest method above the class that `method` would override if it had access, or null.
Method* inherited_namesake(Class& cls, const Method& method);
// The final method of a superclass that `method` illegally overrides, or null.
Method* overridden_final_method(const Method& method);

}  // namespace peep::vm
