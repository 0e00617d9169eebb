// What the security manager and the access controller need of the VM.
#include <vector>

#include "vm/host/jni/serve.h"
#include "vm/jdk/common/patterns.h"
#include "vm/jdk/until21/until21.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/package_access.h"
#include "vm/runtime/heap/arrays.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm {
namespace {

const KnownStatic<Object*> security_manager{"java/lang/System", "security"};
const KnownMethod<void(Object* loader, Object* mirror, Object* domain)> check_with_manager{
    "java/lang/ClassLoader", "checkPackageAccess", "(Ljava/lang/Class;Ljava/security/ProtectionDomain;)V"};

// Its arguments are an action, a context and the caller. It keeps the last two live for the VM.
const MethodPattern privileged_calls[] = {
    {"java/security/AccessController", "executePrivileged",
     "(Ljava/security/PrivilegedAction;Ljava/security/AccessControlContext;Ljava/lang/Class;)*"},
    {"java/security/AccessController", "executePrivileged",
     "(Ljava/security/PrivilegedExceptionAction;Ljava/security/AccessControlContext;Ljava/lang/Class;)*"}};

const KnownField<Object*> thread_inherited_context{"java/lang/Thread", "inheritedAccessControlContext"};

constexpr const char* kContext = "java/security/AccessControlContext";
const KnownClass context_class{kContext};
const KnownField<Array*> context_domains{kContext, "context", "[L"};
const KnownField<Object*> context_privileged_context{kContext, "privilegedContext"};
const KnownField<bool> context_is_privileged{kContext, "isPrivileged"};
const KnownField<bool> context_is_authorized{kContext, "isAuthorized"};
const KnownClass domain_class{"java/security/ProtectionDomain"};

const Slot* innermost_privileged_arguments() {
  Frame frame = current_thread->stack.top();
  while (frame.method() == nullptr || !until21::is_privileged_call(*frame.method())) frame = frame.caller();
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
  for (const Position position : CallStack(frames_of(current_actor()))) {
    is_privileged = until21::is_privileged_call(*position.method);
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

Object* inherited_context() { return object_at(current_thread->current_object)->get(thread_inherited_context); }

constexpr BuiltinMethod kControllerMethods[] = {builtin<do_nothing>("ensureMaterializedForStackWalk")};
const BuiltinClass controller_builtins("java/security/AccessController", kControllerMethods);

}  // namespace

bool until21::has_security_manager() { return security_manager.get() != nullptr; }

void library::ask_security_manager(const Handle& loader, Class& wanted, const Handle& protection_domain) {
  call(check_with_manager, loader, mirror_of(wanted), protection_domain);
}

bool until21::is_privileged_call(const Method& method) { return matches_any(privileged_calls, method); }

PEEP_EXPORT jobject JVM_GetStackAccessControlContext(JNIEnv* /*env*/, jclass /*owner*/) { return serve(stack_context); }
PEEP_EXPORT jobject JVM_GetInheritedAccessControlContext(JNIEnv* /*env*/, jclass /*owner*/) {
  return serve(inherited_context);
}

}  // namespace peep::vm
