#include "vm/instruments/heap/walk/fields.h"

namespace peep::vm {

std::vector<const Field*> instance_fields(const Class& cls) {
  std::vector<const Field*> by_offset(cls.instance_size);
  for (const Class* owner = &cls; owner != nullptr; owner = owner->super) {
    for (const Field& field : owner->fields) {
      if (!field.is(acc::kStatic)) by_offset[field.offset] = &field;
    }
  }
  std::erase(by_offset, nullptr);
  return by_offset;
}

}  // namespace peep::vm
