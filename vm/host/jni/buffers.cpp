#include "vm/host/jni/buffers.h"

#include "vm/host/jni/table.h"
#include "vm/runtime/calls/call.h"

namespace peep::vm {
namespace {

constinit KnownClass direct_buffer_interface{"sun/nio/ch/DirectBuffer"};
constinit KnownMethod direct_buffer_constructor{"java/nio/DirectByteBuffer", "<init>", "(JI)V"};
constinit KnownField<int64_t> buffer_address{"java/nio/Buffer", "address"};
constinit KnownField<int32_t> buffer_capacity{"java/nio/Buffer", "capacity"};

bool is_direct(jobject buffer) { return is_instance(from_jni(buffer), *direct_buffer_interface); }

void* address_of(jobject buffer) {
  return is_direct(buffer) ? reinterpret_cast<void*>(from_jni(buffer)->get(buffer_address)) : nullptr;
}

jlong capacity_of(jobject buffer) { return is_direct(buffer) ? from_jni(buffer)->get(buffer_capacity) : -1; }

}  // namespace

Object* new_direct_buffer(void* address, int64_t capacity) {
  return construct(*direct_buffer_constructor, reinterpret_cast<int64_t>(address), static_cast<int32_t>(capacity));
}

void add_buffer_functions(JniTable& table) {
  fill<new_direct_buffer>(table.NewDirectByteBuffer);
  fill<address_of>(table.GetDirectBufferAddress);
  fill<capacity_of>(table.GetDirectBufferCapacity);
}

}  // namespace peep::vm
