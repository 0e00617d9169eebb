// The natives of Object, and those of System, String and Throwable that are too hot for JNI.
#include "vm/calls/builtin.h"
#include "vm/exceptions/backtrace.h"
#include "vm/heap/heap.h"
#include "vm/heap/strings.h"
#include "vm/jdk/serve.h"
#include "vm/monitors/monitors.h"
#include "vm/threads/environment.h"

namespace peep::vm {
namespace {

Object* class_of(Object* object) { return mirror_of(object->cls()); }
void notify_one(Object* object) { notify(object, false); }
void notify_all(Object* object) { notify(object, true); }

constexpr BuiltinMethod kObjectMethods[] = {
    builtin<class_of>("getClass"), builtin<identity_hash>("hashCode"), builtin<clone>("clone"),
    builtin<notify_one>("notify"), builtin<notify_all>("notifyAll"),   builtin<begin_wait>("wait", "(J)V"),
};
const BuiltinClass kObject("java/lang/Object", kObjectMethods);

int32_t identity_hash_or_zero(Object* object) { return object != nullptr ? identity_hash(object) : 0; }

constexpr BuiltinMethod kSystemMethods[] = {
    builtin<copy_array>("arraycopy"),
    builtin<identity_hash_or_zero>("identityHashCode"),
    builtin<read_nano_time>("nanoTime"),
};
const BuiltinClass kSystem("java/lang/System", kSystemMethods);

constexpr BuiltinMethod kStringMethods[] = {builtin<static_cast<Object* (*)(Object*)>(intern)>("intern")};
const BuiltinClass kString("java/lang/String", kStringMethods);

Object* fill_in(const Handle& throwable) {
  fill_in_stack_trace(throwable);
  return throwable;
}

constexpr BuiltinMethod kThrowableMethods[] = {builtin<fill_in>("fillInStackTrace", "(I)Ljava/lang/Throwable;")};
const BuiltinClass kThrowable("java/lang/Throwable", kThrowableMethods);

void describe_trace(const Handle& elements, const Handle& throwable) {
  const std::vector<Position> trace = recorded_trace(non_null(throwable.get()));
  if (static_cast<size_t>(non_null(elements.array())->length) != trace.size())
    raise("java/lang/IndexOutOfBoundsException");
  for (size_t i = 0; i < trace.size(); ++i) describe_position(non_null(elements.array()->at(i)), trace[i]);
}

}  // namespace

PEEP_EXPORT void JVM_FillInStackTrace(JNIEnv* /*env*/, jobject throwable) { serve(fill_in_stack_trace, throwable); }

PEEP_EXPORT void JVM_InitStackTraceElementArray(JNIEnv* /*env*/, jobject elements, jobject throwable) {
  serve(describe_trace, elements, throwable);
}

}  // namespace peep::vm
