#pragma once

#include <optional>
#include <vector>

#include "vm/classfile/class_file.h"
#include "vm/classfile/strictness.h"

namespace peep::vm {

// For this JDK's class file versions. With no strictness the format is taken on trust. Raises LinkageErrors.
ClassFile parse_class_file(std::vector<uint8_t> bytes, std::optional<Strictness> strictness);

}  // namespace peep::vm
