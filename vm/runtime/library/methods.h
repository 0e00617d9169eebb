// Roles: methods that the VM must treat in some special way.
#pragma once

#include "vm/runtime/code/code.h"
#include "vm/runtime/library/known.h"

namespace peep::vm {

struct Class;

namespace library {

// Whether all that the method does is a job of threads/linkage.h. Its code begins and ends one, and is never inlined.
bool is_linkage(const Method& method);

// Whether the library reads arguments out of the method's frame, so that it cannot be inlined.
bool must_keep_frame(const Method& method);

// Whether the library wants it left out of stack traces.
bool is_marked_hidden(const Method& method);
bool is_marked_for_inlining(const Method& method);
// Whether it is a part of a method handle, whose casts are only there for the verifier.
bool has_only_sure_casts(const Method& method);

// Makes the library drop what it has cached of the class's members and annotations, inherited ones included. Does not
// allocate.
void forget_reflection(const Class& cls);
// The handler that does the method's work at its call site, or null. See interp/handlers/intrinsic.h.
Handler intrinsic(const Method& method);
// Whether a call names one of those that has bytecode too. Loads nothing.
bool is_treated_as_native(std::string_view class_name, const NameAndType& method);

}  // namespace library

}  // namespace peep::vm
