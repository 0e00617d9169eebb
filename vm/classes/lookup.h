// Finding members by name, and choosing among overriding methods. Nothing here checks access.
#pragma once

#include <string_view>

#include "vm/classes/class.h"

namespace peep::vm {

// JVMS 5.4.3.2, 5.4.3.3 and 5.4.3.4: the member, declared or inherited, or null.
Field* lookup_field(Class& cls, std::string_view name, std::string_view descriptor);
// Also finds MethodHandle's invokeBasic and linkTo methods, under any descriptor.
Method* lookup_method(Class& cls, std::string_view name, std::string_view descriptor);

// JVMS 2.9.3: whether the method of that name in that class takes any descriptor.
bool is_signature_polymorphic(Class& cls, std::string_view name);

// Whether a virtual call always runs the method itself.
inline bool is_monomorphic(const Method& method) {
  return method.is(acc::kPrivate | acc::kFinal) || method.owner->is(acc::kFinal);
}

// JVMS 5.4.6: what a virtual or interface call of `resolved` runs on this class of receiver.
// Raises AbstractMethodError and IncompatibleClassChangeError.
Method& select_method(Class& receiver, Method& resolved);

// A stand-in for a method that the interface inherits. Selecting it also checks that the receiver implements that
// very interface, which the verifier does not.
Method& as_member_of(Class& interface, Method& inherited);
// Selection's last step: the one default method that the class inherits.
Method& select_default_method(Class& receiver, Method& resolved);
[[noreturn]] void raise_not_implementing(const Class& receiver, const Class& interface);

// The final method of a superclass that `method` illegally overrides, or null.
Method* overridden_final_method(const Method& method);

}  // namespace peep::vm
