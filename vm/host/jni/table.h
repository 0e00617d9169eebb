// How the JNI function table is put together: each subject fills in its own slots.
#pragma once

#include <jni.h>

#include <type_traits>

#include "vm/host/jni/boundary.h"
#include "vm/host/jni/references.h"

// X(the name in a JNI function, the C type, the VM's Type)
#define PEEP_JNI_PRIMITIVES(X)  \
  X(Boolean, jboolean, Type::z) \
  X(Byte, jbyte, Type::b)       \
  X(Char, jchar, Type::c)       \
  X(Short, jshort, Type::s)     \
  X(Int, jint, Type::i)         \
  X(Long, jlong, Type::j)       \
  X(Float, jfloat, Type::f)     \
  X(Double, jdouble, Type::d)

namespace peep::vm {

using JniTable = JNINativeInterface_;

void add_array_functions(JniTable& table);
void add_buffer_functions(JniTable& table);
void add_call_functions(JniTable& table);
void add_class_functions(JniTable& table);
void add_exception_functions(JniTable& table);
void add_field_functions(JniTable& table);
void add_monitor_functions(JniTable& table);
void add_reference_functions(JniTable& table);
void add_registration_functions(JniTable& table);
void add_string_functions(JniTable& table);

// Fills a slot with a plain function, which takes no JNIEnv and may raise. It may return an Object* for any kind of
// reference, and nothing for a status: that is JNI_OK, or JNI_ERR if it raised.
template <auto Function, class Result, class... Parameters>
void fill(Result (*&slot)(JNIEnv*, Parameters...)) {
  using Returned = std::invoke_result_t<decltype(Function), Parameters...>;
  slot = [](JNIEnv* /*env*/, Parameters... arguments) -> Result {
    if constexpr (std::is_convertible_v<Returned, Object*>) {
      return static_cast<Result>(guarded([&] { return to_local(Function(arguments...)); }));
    } else if constexpr (std::is_void_v<Returned> && !std::is_void_v<Result>) {
      const ExceptionAside earlier;
      return attempt([&] { Function(arguments...); }) ? JNI_OK : JNI_ERR;
    } else {
      return guarded([&] { return Function(arguments...); });
    }
  };
}

inline Method& method_from_jni(jmethodID id) { return *reinterpret_cast<Method*>(id); }
inline Field& field_from_jni(jfieldID id) { return *reinterpret_cast<Field*>(id); }

}  // namespace peep::vm
