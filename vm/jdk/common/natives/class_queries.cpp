// What java.lang.Class asks about a class itself.
#include "vm/host/jni/serve.h"
#include "vm/jdk/common/natives/attributes.h"
#include "vm/jdk/common/natives/class_nesting.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/heap/arrays.h"

namespace peep::vm {
namespace {

const KnownField<Object*> mirror_name{"java/lang/Class", "name"};

bool has_instance(Class& cls, Object* object) { return is_instance(object, cls); }
bool is_assignable_from(Class& cls, Class& other) { return other.is_subtype_of(cls); }
bool is_interface(Class& cls) { return cls.is_interface(); }
bool is_array(Class& cls) { return cls.is_array(); }
bool is_primitive(Class& cls) { return cls.is_primitive(); }
bool is_hidden(Class& cls) { return cls.is_hidden; }

Object* superclass(Class& cls) { return cls.super == nullptr || cls.is_interface() ? nullptr : mirror_of(*cls.super); }
Array* interfaces(Class& cls) { return new_mirror_array(cls.interfaces); }

int32_t access_flags(Class& cls) { return cls.flags & ~acc::kModule; }

int32_t modifiers(Class& cls) {
  constexpr int32_t kVisibility = acc::kPublic | acc::kProtected | acc::kPrivate;
  constexpr int32_t kKind = acc::kInterface | acc::kAnnotation | acc::kEnum | acc::kSynthetic;
  if (cls.is_array()) return (modifiers(cls.element()) & kVisibility) | acc::kAbstract | acc::kFinal;
  const int32_t flags = raising_format_errors([&] { return declared_flags(cls); });
  return flags & (kVisibility | kKind | acc::kStatic | acc::kFinal | acc::kAbstract);
}

Object* init_name(const Handle& mirror) {
  mirror.set(mirror_name, intern(class_of_mirror(mirror).java_name()));
  return mirror->get(mirror_name);
}

Object* signers(Object* mirror) {
  Object* stored = mirror->get(mirror_signers);
  return stored == nullptr ? nullptr : clone(stored);
}

void set_signers(Object* mirror, Object* signers) {
  const Class& cls = class_of_mirror(mirror);
  if (!cls.is_array() && !cls.is_primitive()) mirror->set(mirror_signers, signers);
}

Object* protection_domain(Class& cls) { return mirror_of(cls.element())->get(mirror_protection_domain); }

Object* signature(Class& cls) { return generic_signature(cls, cls.file().attributes); }
Array* annotations(Class& cls) { return annotation_bytes(cls, cls.file().attributes, kAnnotations); }
Array* type_annotations(Class& cls) { return annotation_bytes(cls, cls.file().attributes, kTypeAnnotations); }

constexpr BuiltinMethod kClassMethods[] = {
    builtin<has_instance>("isInstance"),  builtin<is_assignable_from>("isAssignableFrom"),
    builtin<is_interface>("isInterface"), builtin<is_array>("isArray"),
    builtin<is_primitive>("isPrimitive"), builtin<is_hidden>("isHidden"),
    builtin<superclass>("getSuperclass"), builtin<modifiers>("getModifiers"),
};
constexpr BuiltinMethod kReflectionMethods[] = {builtin<access_flags>("getClassAccessFlags")};

const BuiltinClass class_builtins("java/lang/Class", kClassMethods);
const BuiltinClass reflection_builtins("jdk/internal/reflect/Reflection", kReflectionMethods);

}  // namespace

PEEP_EXPORT jboolean JVM_IsInterface(JNIEnv* /*env*/, jclass cls) { return serve(is_interface, cls); }
PEEP_EXPORT jboolean JVM_IsArrayClass(JNIEnv* /*env*/, jclass cls) { return serve(is_array, cls); }
PEEP_EXPORT jboolean JVM_IsPrimitiveClass(JNIEnv* /*env*/, jclass cls) { return serve(is_primitive, cls); }
PEEP_EXPORT jboolean JVM_IsHiddenClass(JNIEnv* /*env*/, jclass cls) { return serve(is_hidden, cls); }
PEEP_EXPORT jobject JVM_GetClassInterfaces(JNIEnv* /*env*/, jclass cls) { return serve(interfaces, cls); }
PEEP_EXPORT jint JVM_GetClassAccessFlags(JNIEnv* /*env*/, jclass cls) { return serve(access_flags, cls); }
PEEP_EXPORT jint JVM_GetClassModifiers(JNIEnv* /*env*/, jclass cls) { return serve(modifiers, cls); }
PEEP_EXPORT jobject JVM_InitClassName(JNIEnv* /*env*/, jclass cls) { return serve(init_name, cls); }
PEEP_EXPORT jobject JVM_GetClassSigners(JNIEnv* /*env*/, jclass cls) { return serve(signers, cls); }
PEEP_EXPORT void JVM_SetClassSigners(JNIEnv* /*env*/, jclass cls, jobject signers) { serve(set_signers, cls, signers); }
PEEP_EXPORT jobject JVM_GetProtectionDomain(JNIEnv* /*env*/, jclass cls) { return serve(protection_domain, cls); }
PEEP_EXPORT jobject JVM_GetClassSignature(JNIEnv* /*env*/, jclass cls) { return serve(signature, cls); }
PEEP_EXPORT jobject JVM_GetClassAnnotations(JNIEnv* /*env*/, jclass cls) { return serve(annotations, cls); }
PEEP_EXPORT jobject JVM_GetClassTypeAnnotations(JNIEnv* /*env*/, jclass cls) { return serve(type_annotations, cls); }

}  // namespace peep::vm
