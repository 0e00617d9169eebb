// What java.lang.Class asks about a class itself.
#include "vm/host/jni/serve.h"
#include "vm/jdk/common/natives/attributes.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/heap/arrays.h"

namespace peep::vm {
namespace {

const KnownField<Object*> mirror_name{"java/lang/Class", "name"};

bool has_instance(Class& cls, Object* object) { return is_instance(object, cls); }
bool is_assignable_from(Class& cls, Class& other) { return other.is_subtype_of(cls); }
bool is_hidden(Class& cls) { return cls.is_hidden; }

Object* superclass(Class& cls) { return cls.super == nullptr || cls.is_interface() ? nullptr : mirror_of(*cls.super); }
Array* interfaces(Class& cls) { return new_mirror_array(cls.interfaces); }

int32_t access_flags(Class& cls) { return cls.flags & ~acc::kModule; }

Object* init_name(const Handle& mirror) {
  mirror.set(mirror_name, intern(class_of_mirror(mirror).java_name()));
  return mirror->get(mirror_name);
}

Object* signature(Class& cls) { return generic_signature(*cls.version, cls.file().attributes); }
Array* annotations(Class& cls) { return annotation_bytes(*cls.version, cls.file().attributes, kAnnotations); }
Array* type_annotations(Class& cls) { return annotation_bytes(*cls.version, cls.file().attributes, kTypeAnnotations); }

constexpr BuiltinMethod kClassMethods[] = {
    builtin<has_instance>("isInstance"),
    builtin<is_assignable_from>("isAssignableFrom"),
    builtin<is_hidden>("isHidden"),
    builtin<superclass>("getSuperclass"),
};
constexpr BuiltinMethod kReflectionMethods[] = {builtin<access_flags>("getClassAccessFlags")};

const BuiltinClass class_builtins("java/lang/Class", kClassMethods);
const BuiltinClass reflection_builtins("jdk/internal/reflect/Reflection", kReflectionMethods);

}  // namespace

PEEP_EXPORT jboolean JVM_IsHiddenClass(JNIEnv* /*env*/, jclass cls) { return serve(is_hidden, cls); }
PEEP_EXPORT jobject JVM_GetClassInterfaces(JNIEnv* /*env*/, jclass cls) { return serve(interfaces, cls); }
PEEP_EXPORT jint JVM_GetClassAccessFlags(JNIEnv* /*env*/, jclass cls) { return serve(access_flags, cls); }
PEEP_EXPORT jobject JVM_InitClassName(JNIEnv* /*env*/, jclass cls) { return serve(init_name, cls); }
PEEP_EXPORT jobject JVM_GetClassSignature(JNIEnv* /*env*/, jclass cls) { return serve(signature, cls); }
PEEP_EXPORT jobject JVM_GetClassAnnotations(JNIEnv* /*env*/, jclass cls) { return serve(annotations, cls); }
PEEP_EXPORT jobject JVM_GetClassTypeAnnotations(JNIEnv* /*env*/, jclass cls) { return serve(type_annotations, cls); }

}  // namespace peep::vm
