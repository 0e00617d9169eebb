// Resolution of constant pool entries (JVMS 5.4.3), with access checks. Results are remembered, and so are
// LinkageErrors. Any of these can run Java code.
#pragma once

#include "vm/runtime/classes/class.h"

namespace peep::vm {

Class& resolve_class(ClassVersion& from, unsigned index);
Field& resolve_field(ClassVersion& from, unsigned index);
Method& resolve_method(ClassVersion& from, unsigned index);

// The same without loading, running or raising anything: null where that would be needed.
Class* try_resolve_class(ClassVersion& from, unsigned index);
Field* try_resolve_field(ClassVersion& from, unsigned index);
Method* try_resolve_method(ClassVersion& from, unsigned index);

// The steps of resolve_method, for references that are not in a constant pool. `named` is the class through which the
// method is referred to. With no `from` there is no access check, and no loading constraint.
void check_named_kind(const Class& named, bool expects_interface);
Method& resolve_method_in(Class* from, Class& named, const NameAndType& wanted);

// For the calls that can name either a class or an interface, where a mismatch is the constant's fault.
void check_method_tag(ClassVersion& from, unsigned index);
// For a static call of an instance method, or the reverse.
std::string describe_wrong_call(const Class& named, const Method& method);

// What invokespecial runs, given the class that it names and the method that it resolved to.
Method& select_special(Class& from, Class& named, Method& resolved);
Method* try_select_special(Class& from, Class& named, Method& resolved);

// Any constant that ldc can load, as an object (numbers are boxed). The slot lives as long as `from`.
Ref* resolve_constant(ClassVersion& from, unsigned index);
Ref* try_resolve_constant(ClassVersion& from, unsigned index);

// Raises the error that was remembered under this key, if any. Keys above the pool's indices belong to call sites.
void raise_remembered_error(ClassVersion& from, uint32_t key);
// Remembers the pending exception if it is a LinkageError, and passes it on.
[[noreturn]] void remember_error(ClassVersion& from, uint32_t key);

}  // namespace peep::vm
