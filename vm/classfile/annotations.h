#pragma once

#include <string_view>
#include <vector>

#include "vm/classfile/byte_reader.h"

namespace peep::vm {

// Where the constant pool indices lie in an attribute of annotations (JVMS 4.7.16 to 4.7.22) of a class or a member, as
// offsets into its contents. Throws FormatError.
std::vector<size_t> find_annotation_indices(std::string_view attribute_name, Bytes contents);

}  // namespace peep::vm
