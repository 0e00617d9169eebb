// jdk.internal.reflect.ConstantPool, through which the library decodes annotations. Its handle is the class's mirror.
#pragma once

#include <initializer_list>

#include "vm/classfile/constant_pool.h"

namespace peep::vm {

// Raises IllegalArgumentException, which the library turns into its own errors, unless the constant has such a tag.
void check_constant(const ConstantPool& pool, unsigned index, std::initializer_list<ConstantTag> tags);

}  // namespace peep::vm
