// The natives of Throwable, StackTraceElement and NullPointerException.
#include <string>
#include <vector>

#include "vm/classfile/null_message.h"
#include "vm/host/jni/serve.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/exceptions/backtrace.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

Object* fill_in(const Handle& throwable) {
  fill_in_stack_trace(throwable);
  return throwable;
}

constexpr BuiltinMethod kThrowableMethods[] = {builtin<fill_in>("fillInStackTrace", "(I)Ljava/lang/Throwable;")};
const BuiltinClass kThrowable("java/lang/Throwable", kThrowableMethods);

Object* extended_null_message(Object* exception) {
  if (!options().helpful_null_messages || has_hidden_origin(exception)) return nullptr;
  const std::vector<Position> trace = recorded_trace(exception);
  if (trace.empty()) return nullptr;
  const Position origin = trace.front();
  const ClassVersion* version = origin.class_version();
  if (version == nullptr) return nullptr;
  const std::string message = null_message(version->pool(), version->info_of(*origin.method), origin.bci);
  return message.empty() ? nullptr : new_string(message);
}

}  // namespace

PEEP_EXPORT void JVM_FillInStackTrace(JNIEnv* /*env*/, jobject throwable) { serve(fill_in_stack_trace, throwable); }

PEEP_EXPORT jobject JVM_GetExtendedNPEMessage(JNIEnv* /*env*/, jthrowable exception) {
  return serve(extended_null_message, exception);
}

}  // namespace peep::vm
