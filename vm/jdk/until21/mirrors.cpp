// What a java.lang.Class asks the VM for, and has no field of its own for.
#include "vm/host/jni/serve.h"
#include "vm/jdk/common/injected_fields.h"
#include "vm/jdk/common/natives/class_nesting.h"
#include "vm/jdk/until21/until21.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/heap/heap.h"

namespace peep::vm {

const KnownField<Object*> until21::protection_domain{"java/lang/Class", "vm.protectionDomain", kInjected};
const KnownField<Object*> until21::signers{"java/lang/Class", "vm.signers", kInjected};

namespace {

bool is_interface(Class& cls) { return cls.is_interface(); }
bool is_array(Class& cls) { return cls.is_array(); }
bool is_primitive(Class& cls) { return cls.is_primitive(); }

Object* signers_of(Object* mirror) {
  Object* stored = mirror->get(until21::signers);
  return stored == nullptr ? nullptr : clone(stored);
}

void set_signers(Object* mirror, Object* signers) {
  const Class& cls = class_of_mirror(mirror);
  if (!cls.is_array() && !cls.is_primitive()) mirror->set(until21::signers, signers);
}

// An array class has none.
Object* domain_of(Object* mirror) { return mirror->get(until21::protection_domain); }

constexpr BuiltinMethod kClassMethods[] = {
    builtin<is_interface>("isInterface"),
    builtin<is_array>("isArray"),
    builtin<is_primitive>("isPrimitive"),
    builtin<class_modifiers>("getModifiers"),
};
const BuiltinClass class_builtins("java/lang/Class", kClassMethods);

}  // namespace

PEEP_EXPORT jboolean JVM_IsInterface(JNIEnv* /*env*/, jclass cls) { return serve(is_interface, cls); }
PEEP_EXPORT jboolean JVM_IsArrayClass(JNIEnv* /*env*/, jclass cls) { return serve(is_array, cls); }
PEEP_EXPORT jboolean JVM_IsPrimitiveClass(JNIEnv* /*env*/, jclass cls) { return serve(is_primitive, cls); }
PEEP_EXPORT jint JVM_GetClassModifiers(JNIEnv* /*env*/, jclass cls) { return serve(class_modifiers, cls); }
PEEP_EXPORT jobject JVM_GetClassSigners(JNIEnv* /*env*/, jclass cls) { return serve(signers_of, cls); }
PEEP_EXPORT void JVM_SetClassSigners(JNIEnv* /*env*/, jclass cls, jobject signers) { serve(set_signers, cls, signers); }
PEEP_EXPORT jobject JVM_GetProtectionDomain(JNIEnv* /*env*/, jclass cls) { return serve(domain_of, cls); }

}  // namespace peep::vm
