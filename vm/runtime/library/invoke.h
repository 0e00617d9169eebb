// Roles: method handles, and the linkage that the library carries out for the VM.
#pragma once

#include <string_view>

#include "vm/classfile/constant_pool.h"
#include "vm/runtime/library/known.h"

namespace peep::vm {

class Handle;

#pragma GCC visibility push(hidden)
// A method handle runs the member that is its form's entry.
extern const KnownField<Object*> handle_form, form_entry;
// A member that is a method has a resolved method, which holds the Method*.
extern const KnownField<Object*> member_name_method;
extern const KnownField<int64_t> resolved_method_target;
#pragma GCC visibility pop

namespace library {

// The class of that name if it may have signature-polymorphic methods (JVMS 2.9.3), and otherwise null.
const KnownClass* polymorphic_class(std::string_view name);

// The signature-polymorphic methods that the VM itself carries out.
enum class Linker : uint8_t {
  none,
  basic,  // runs the handle that is its receiver; the others run the member that is their last argument
  to_static,
  to_special,
  to_virtual,
  to_native,
};
Linker linker_of(const Class& cls, std::string_view method_name);

// Whether HotSpot takes the package's public classes to be the same for every loader.
bool is_always_visible(std::string_view package);

// The parts of a dynamic constant or call site.
struct BootstrapCall {
  const Handle& caller;  // a mirror
  unsigned index;        // in its constant pool
  const Handle &method, &name, &type, &arguments;
};

// A member that the caller's constant pool names. The classes are mirrors.
struct NamedMember {
  const Handle& caller;
  ReferenceKind kind;
  const Handle &owner, &name, &type;
};

// All of these run Java code.
Object* method_type(Class& result, const Handle& parameter_mirrors);
Object* method_handle(const NamedMember& member);
Object* dynamic_constant(const BootstrapCall& bootstrap);
// These two return the member that is the call's adapter, and leave its appendix in the array.
Object* call_site_adapter(const BootstrapCall& bootstrap, const Handle& appendix);
Object* polymorphic_call_adapter(const NamedMember& member, const Handle& appendix);

}  // namespace library

}  // namespace peep::vm
