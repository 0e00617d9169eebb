#include "vm/runtime/classes/handle_targets.h"

#include <fmt/core.h>

#include "vm/runtime/classes/constraints.h"
#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/library.h"
#include "vm/runtime/library/linkage.h"

namespace peep::vm {

Class& class_with_members_of(Class& named) {
  Class& cls = named.is_array() ? *object_class : named;
  link(cls);
  return cls;
}

Field& resolve_handle_field(Class* caller, Class& named, const NameAndType& wanted) {
  Field* field = lookup_field(named, wanted.name, wanted.descriptor);
  if (field == nullptr) raise(errors::kNoSuchField, library::describe_missing_field(named, wanted));
  if (caller != nullptr) constrain_loaders(*caller->loader, *field->owner->loader, field->descriptor);
  return *field;
}

Method& resolve_handle_method(Class* caller, ReferenceKind kind, Class& named, const NameAndType& wanted) {
  using enum ReferenceKind;
  if (wanted.name == "<clinit>") raise(errors::kNoSuchMethod, "method resolution failed");
  if (kind == invoke_virtual || kind == invoke_interface) check_named_kind(named, kind == invoke_interface);
  Method& method = resolve_method_in(caller, named, wanted);
  if (method.is(acc::kStatic) != (kind == invoke_static)) {
    raise(errors::kIncompatibleClassChange, describe_wrong_call(named, method));
  }
  return kind == invoke_special ? select_special(caller != nullptr ? *caller : named, named, method) : method;
}

}  // namespace peep::vm
