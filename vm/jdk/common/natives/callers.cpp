// Who is calling: the questions that caller-sensitive methods and the security manager ask of the stack.
#include <vector>

#include "vm/jdk/common/natives/reflection.h"
#include "vm/jdk/common/natives/serve.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/classes/exemptions.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/package_access.h"
#include "vm/runtime/heap/arrays.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm {
namespace {

constinit KnownMethod method_invoke{"java/lang/reflect/Method", "invoke"};
constinit KnownClass method_accessor{"jdk/internal/reflect/MethodAccessorImpl"};
constinit KnownField<Object*> thread_inherited_context{"java/lang/Thread", "inheritedAccessControlContext"};

constexpr const char* kContext = "java/security/AccessControlContext";
constinit KnownClass context_class{kContext};
constinit KnownField<Array*> context_domains{kContext, "context"};
constinit KnownField<Object*> context_privileged_context{kContext, "privilegedContext"};
constinit KnownField<bool> context_is_privileged{kContext, "isPrivileged"};
constinit KnownField<bool> context_is_authorized{kContext, "isAuthorized"};
constinit KnownClass domain_class{"java/security/ProtectionDomain"};

// Reflection and method handles only pass a call along, so they never count as its caller.
bool is_go_between(const Method& method) {
  return &method == &*method_invoke || method.owner->is_subtype_of(*method_accessor) ||
         method.has_vm_annotation("Ljava/lang/invoke/LambdaForm$Compiled;");
}

Object* caller_class() {
  int depth = 0;  // 0 is Reflection.getCallerClass, and 1 the method that asks
  for (const Position position : CallStack(current_thread->stack)) {
    const Method& method = *position.method;
    // Reading the annotation would slow every reflective call, so the JDK is believed to have it.
    if (depth == 1 && !is_trusted_code(*method.owner) && !method.is_caller_sensitive()) {
      raise(errors::kInternal, "CallerSensitive annotation expected at frame 1");
    }
    if (depth++ > 1 && !is_go_between(method)) return mirror_of(*method.owner);
  }
  return nullptr;
}

Array* class_context() {
  std::vector<Class*> classes;
  for (const Position position : CallStack(current_thread->stack)) {
    const Method& method = *position.method;
    if (!method.is(acc::kNative) && !is_go_between(method)) classes.push_back(method.owner);
  }
  return new_mirror_array(classes);
}

Object* latest_user_defined_loader() {
  for (const Position position : CallStack(current_thread->stack)) {
    const Class& cls = *position.method->owner;
    if (!cls.loader->is_trusted && !is_magic_accessor(cls)) return cls.loader->object();
  }
  return nullptr;
}

// AccessController.executePrivileged(action, context, caller), which keeps its last two arguments live for us.
bool is_privileged_call(const Method* method) {
  return method != nullptr && method->name == "executePrivileged" &&
         method->owner->name == "java/security/AccessController";
}

const Slot* innermost_privileged_arguments() {
  Frame frame = current_thread->stack.top();
  while (!is_privileged_call(frame.method())) frame = frame.caller();
  return frame.fp;
}

// The protection domains down to the innermost doPrivileged. Null stands for privileged system code.
Object* stack_context() {
  std::vector<const Class*> classes;
  const auto add_domain = [&](const Class& cls) {
    Object* domain = protection_domain_of(cls);
    if (domain != nullptr && (classes.empty() || domain != protection_domain_of(*classes.back())))
      classes.push_back(&cls);
  };
  bool is_privileged = false;
  Handle privileged_context;
  for (const Position position : CallStack(current_thread->stack)) {
    is_privileged = is_privileged_call(position.method);
    if (is_privileged) {
      const Slot* arguments = innermost_privileged_arguments();
      privileged_context = arguments[1].as<Object*>();
      if (auto* caller = arguments[2].as<Object*>()) add_domain(class_of_mirror(caller));
      break;
    }
    add_domain(*position.method->owner);
  }
  if (classes.empty() && is_privileged && privileged_context == nullptr) return nullptr;

  const Handle context(library::new_blank_instance(*context_class));
  if (!classes.empty()) {
    context.set(context_domains,
                new_array_from(*domain_class, classes, [](const Class* cls) { return protection_domain_of(*cls); }));
  }
  context.set(context_privileged_context, privileged_context);
  context.set(context_is_privileged, is_privileged);
  context.set(context_is_authorized, true);
  return context;
}

Object* inherited_context() { return current_thread->java_object()->get(thread_inherited_context); }

constexpr BuiltinMethod kCallerMethods[] = {builtin<caller_class>("getCallerClass")};
constexpr BuiltinMethod kControllerMethods[] = {builtin<do_nothing>("ensureMaterializedForStackWalk")};

const BuiltinClass caller_builtins("jdk/internal/reflect/Reflection", kCallerMethods);
const BuiltinClass controller_builtins("java/security/AccessController", kControllerMethods);

}  // namespace

PEEP_EXPORT jobject JVM_GetCallerClass(JNIEnv* /*env*/) { return serve(caller_class); }
PEEP_EXPORT jobject JVM_GetClassContext(JNIEnv* /*env*/) { return serve(class_context); }
PEEP_EXPORT jobject JVM_LatestUserDefinedLoader(JNIEnv* /*env*/) { return serve(latest_user_defined_loader); }
PEEP_EXPORT jobject JVM_GetStackAccessControlContext(JNIEnv* /*env*/, jclass /*owner*/) { return serve(stack_context); }
PEEP_EXPORT jobject JVM_GetInheritedAccessControlContext(JNIEnv* /*env*/, jclass /*owner*/) {
  return serve(inherited_context);
}

}  // namespace peep::vm
