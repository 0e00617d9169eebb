#pragma once

#include <cstdint>
#include <vector>

#include "vm/classfile/class_file.h"

namespace peep::vm {

// An entry of BootstrapMethods, as constant pool indices.
struct Bootstrap {
  uint16_t method;
  std::vector<uint16_t> arguments;
};

// Throws FormatError.
Bootstrap read_bootstrap(const ClassFile& file, unsigned index);

}  // namespace peep::vm
