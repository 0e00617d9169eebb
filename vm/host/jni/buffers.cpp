// JNI's direct buffers.

#include "vm/host/jni/table.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

bool is_direct(jobject buffer) { return is_instance(from_jni(buffer), *direct_buffer_interface); }

void* address_of(jobject buffer) {
  return is_direct(buffer) ? reinterpret_cast<void*>(from_jni(buffer)->get(buffer_address)) : nullptr;
}

jlong capacity_of(jobject buffer) { return is_direct(buffer) ? from_jni(buffer)->get(buffer_capacity) : -1; }

}  // namespace

void add_buffer_functions(JniTable& table) {
  fill<library::new_direct_buffer>(table.NewDirectByteBuffer);
  fill<address_of>(table.GetDirectBufferAddress);
  fill<capacity_of>(table.GetDirectBufferCapacity);
}

}  // namespace peep::vm
