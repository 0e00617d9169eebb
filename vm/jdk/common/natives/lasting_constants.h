// The constant pool that the library sees. It decodes annotations long after it has fetched their bytes, so an index
// must keep its meaning when the class is redefined. That pool is therefore the first version's, followed by the texts
// and numbers that the annotations of later versions have needed.
#pragma once

#include <vector>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// A copy of a later version's attribute of annotations.
std::vector<uint8_t> with_lasting_indices(const ClassVersion& version, std::string_view attribute_name, Bytes contents);

size_t lasting_constant_count(const Class& cls);

// Good until the next call of with_lasting_indices.
struct LastingConstant {
  const ConstantPool& pool;
  unsigned index;
};
LastingConstant lasting_constant(const Class& cls, unsigned index);

}  // namespace peep::vm
