#pragma once

#include "vm/classfile/class_file.h"

namespace peep::vm {

// Whether two methods have the same instructions and handlers, wherever their files keep the constants. It errs towards
// no: the files need not have been verified, and call sites and method handles are never the same.
bool has_same_code(const ConstantPool& one_pool, const MemberInfo& one, const ConstantPool& other_pool,
                   const MemberInfo& other);

}  // namespace peep::vm
