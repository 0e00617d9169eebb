// Reading and writing fields. None of this can fail.
#include "vm/host/jni/table.h"
#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

template <class T>
T normalized(T value) {
  if constexpr (std::is_same_v<T, jboolean>) value &= 1;
  return value;
}

template <class T>
T& static_value(jfieldID id) {
  return *reinterpret_cast<T*>(field_from_jni(id).static_address());
}

template <class T>
T get_field(JNIEnv* /*env*/, jobject object, jfieldID id) {
  return from_jni(object)->get<T>(field_from_jni(id).offset);
}

template <class T>
void set_field(JNIEnv* /*env*/, jobject object, jfieldID id, T value) {
  from_jni(object)->set<T>(field_from_jni(id).offset, normalized(value));
}

template <class T>
T get_static(JNIEnv* /*env*/, jclass /*cls*/, jfieldID id) {
  return static_value<T>(id);
}

template <class T>
void set_static(JNIEnv* /*env*/, jclass /*cls*/, jfieldID id, T value) {
  static_value<T>(id) = normalized(value);
}

}  // namespace

void add_field_functions(JniTable& table) {
#define PEEP_FIELDS(Name, T, type)              \
  table.Get##Name##Field = get_field<T>;        \
  table.Set##Name##Field = set_field<T>;        \
  table.GetStatic##Name##Field = get_static<T>; \
  table.SetStatic##Name##Field = set_static<T>;
  PEEP_JNI_PRIMITIVES(PEEP_FIELDS)
#undef PEEP_FIELDS

  table.GetObjectField = [](JNIEnv* env, jobject object, jfieldID id) {
    return to_local(get_field<Object*>(env, object, id));
  };
  table.SetObjectField = [](JNIEnv* env, jobject object, jfieldID id, jobject value) {
    events::overwriting(get_field<Object*>(env, object, id));
    set_field(env, object, id, from_jni(value));
  };
  table.GetStaticObjectField = [](JNIEnv* /*env*/, jclass /*cls*/, jfieldID id) {
    return to_local(object_at(static_value<Ref>(id)));
  };
  table.SetStaticObjectField = [](JNIEnv* /*env*/, jclass /*cls*/, jfieldID id, jobject value) {
    events::overwriting(object_at(static_value<Ref>(id)));
    field_from_jni(id).owner->set_root(&static_value<Ref>(id), from_jni(value));
  };
}

}  // namespace peep::vm
