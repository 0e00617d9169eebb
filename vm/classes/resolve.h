// Resolution of constant pool entries (JVMS 5.4.3), with access checks. Results are remembered, and so are
// LinkageErrors. Any of these can run Java code.
#pragma once

#include "vm/classes/class.h"

namespace peep::vm {

Class& resolve_class(Class& from, unsigned index);
Field& resolve_field(Class& from, unsigned index);
Method& resolve_method(Class& from, unsigned index);

// The same without loading, running or raising anything: null where that would be needed.
Class* try_resolve_class(Class& from, unsigned index);
Field* try_resolve_field(Class& from, unsigned index);
Method* try_resolve_method(Class& from, unsigned index);

// Raises IllegalAccessError. `named` is the class through which the method was referred to.
void check_method_access(Class& from, Class& named, const Method& method);

// What invokespecial runs, given the class that it names and the method that it resolved to.
Method& select_special(Class& from, Class& named, Method& resolved);

// Any constant that ldc can load, as an object (numbers are boxed). The slot lives as long as `from`.
Ref* resolve_constant(Class& from, unsigned index);
Ref* try_resolve_constant(Class& from, unsigned index);

// Raises the error that was remembered under this key, if any. Keys above the pool's indices belong to call sites.
void raise_remembered_error(Class& from, uint32_t key);
// Remembers the pending exception if it is a LinkageError, and passes it on.
[[noreturn]] void remember_error(Class& from, uint32_t key);

}  // namespace peep::vm
