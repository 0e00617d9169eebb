#include <fmt/core.h>

#include "vm/host/jni/table.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm {
namespace {

void throw_object(jthrowable throwable) { set_pending(non_null(from_jni(throwable))); }

void throw_new(jclass type, const char* text) {
  set_pending(
      new_throwable(class_from_jni(type), text != nullptr ? std::optional<std::string_view>(text) : std::nullopt));
}

void describe(JNIEnv* /*env*/) {
  const Handle exception(take_exception());
  if (exception == nullptr) return;
  fmt::print(stderr, "Exception in thread \"{}\" ", name_of(*current_thread));
  if (!attempt([&] { call_virtual(print_stack_trace, exception); })) take_exception();
}

}  // namespace

void add_exception_functions(JniTable& table) {
  fill<throw_object>(table.Throw);
  fill<throw_new>(table.ThrowNew);
  table.ExceptionDescribe = describe;
  table.ExceptionCheck = [](JNIEnv* /*env*/) -> jboolean { return current_thread->exception != Ref::null; };
  table.ExceptionClear = [](JNIEnv* /*env*/) { take_exception(); };
  table.ExceptionOccurred = [](JNIEnv* /*env*/) {
    return static_cast<jthrowable>(to_local(object_at(current_thread->exception)));
  };
  table.FatalError = [](JNIEnv* /*env*/, const char* message) {
    fatal(fmt::format("fatal error in native method: {}", message));
  };
}

}  // namespace peep::vm
