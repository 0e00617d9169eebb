// The native method of java.lang.NullPointerException.
#include "vm/boot/options.h"
#include "vm/exceptions/backtrace.h"
#include "vm/exceptions/null_message.h"
#include "vm/heap/strings.h"
#include "vm/jni/boundary.h"
#include "vm/jni/references.h"

namespace peep::vm {

PEEP_EXPORT jobject JVM_GetExtendedNPEMessage(JNIEnv* /*env*/, jthrowable exception) {
  return guarded([&]() -> jobject {
    if (!options().helpful_null_messages || has_hidden_origin(from_jni(exception))) return nullptr;
    const std::vector<Position> trace = recorded_trace(from_jni(exception));
    if (trace.empty()) return nullptr;
    const auto [method, bci] = trace.front();
    const std::string message = null_message(method->owner->pool(), *method, bci);
    return message.empty() ? nullptr : to_local(new_string(message));
  });
}

}  // namespace peep::vm
