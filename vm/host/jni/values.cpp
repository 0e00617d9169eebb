#include "vm/host/jni/values.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "vm/host/jni/references.h"
#include "vm/runtime/exceptions/exhaustion.h"
#include "vm/runtime/heap/boxes.h"

namespace peep::vm {

Slot slot_from_c(Type type, jvalue value) {
  if (type == Type::reference) return Slot::of(from_jni(value.l));
  return type == Type::z ? Slot::of(value.z != 0) : load_value(type, &value);
}

void* copy_for_c(const void* data, size_t bytes, jboolean* is_copy) {
  void* copy = std::malloc(std::max<size_t>(bytes, 1));
  if (copy == nullptr) raise_out_of_resource("C heap space");
  if (is_copy != nullptr) *is_copy = JNI_TRUE;
  return std::memcpy(copy, data, bytes);
}

}  // namespace peep::vm
