// Who is calling: the questions that caller-sensitive methods and the security manager ask of the stack.
#include <vector>

#include "vm/host/jni/serve.h"
#include "vm/jdk/common/annotations.h"
#include "vm/jdk/common/natives/reflection.h"
#include "vm/jdk/common/patterns.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/classes/exemptions.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/arrays.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm {
namespace {

const MethodPattern method_invoke{"java/lang/reflect/Method", "invoke"};
const KnownClass method_accessor{"jdk/internal/reflect/MethodAccessorImpl"};

// Reflection and method handles only pass a call along, so they never count as its caller.
bool is_go_between(const Method& method) {
  return method.owner->is_subtype_of(*method_accessor) ||
         (method.owner->is_privileged && (method_invoke.matches(method) || compiled_lambda_form.is_on(method)));
}

Object* caller_class() {
  int depth = 0;  // 0 is Reflection.getCallerClass, and 1 the method that asks
  for (const Position position : CallStack(current_thread->stack)) {
    const Method& method = *position.method;
    // Reading the annotation would slow every reflective call, so the JDK is believed to have it.
    if (depth == 1 && !is_trusted_code(*method.owner) && !caller_sensitive.is_on(method)) {
      raise(errors::kInternal, "CallerSensitive annotation expected at frame 1");
    }
    if (depth++ > 1 && !is_go_between(method)) return mirror_of(*method.owner);
  }
  return nullptr;
}

Array* class_context() {
  std::vector<Class*> classes;
  for (const Position position : CallStack(frames_of(current_actor()))) {
    const Method& method = *position.method;
    if (!method.is(acc::kNative) && !is_go_between(method)) classes.push_back(method.owner);
  }
  return new_mirror_array(classes);
}

Object* latest_user_defined_loader() {
  for (const Position position : CallStack(current_thread->stack)) {
    const Class& cls = *position.method->owner;
    if (!cls.loader->is_trusted && !library::is_accessor(cls)) return cls.loader->object();
  }
  return nullptr;
}

constexpr BuiltinMethod kCallerMethods[] = {builtin<caller_class>("getCallerClass")};

const BuiltinClass caller_builtins("jdk/internal/reflect/Reflection", kCallerMethods);

}  // namespace

PEEP_EXPORT jobject JVM_GetCallerClass(JNIEnv* /*env*/) { return serve(caller_class); }
PEEP_EXPORT jobject JVM_GetClassContext(JNIEnv* /*env*/) { return serve(class_context); }
PEEP_EXPORT jobject JVM_LatestUserDefinedLoader(JNIEnv* /*env*/) { return serve(latest_user_defined_loader); }

}  // namespace peep::vm
