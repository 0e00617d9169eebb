// The format checks of JVMS 4.8, as HotSpot applies them.
#pragma once

#include <cstddef>

#include "vm/classfile/class_file.h"
#include "vm/classfile/dialect.h"
#include "vm/classfile/strictness.h"

namespace peep::vm {

constexpr size_t kMaxClassFileBytes = size_t{256} << 20;

// Throws FormatError. Afterwards every constant, name, descriptor and attribute that the VM reads is well formed.
// Bytecode and stack maps are left to the verifier, and annotations to whoever parses them.
void check_format(const ClassFile& file, Strictness strictness = Strictness::strict, const Dialect& dialect = {});

}  // namespace peep::vm
