// How the JNI function table is put together: each subject fills in its own slots.
#pragma once

#include <jni.h>

#include <type_traits>

#include "vm/host/jni/serve.h"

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

// Fills a slot with a function for `serve`, which takes no JNIEnv. It may return nothing for a status: that is JNI_OK,
// or JNI_ERR if it raised.
template <auto Function, class Result, class... Arguments>
void fill(Result (*&slot)(JNIEnv*, Arguments...)) {
  slot = [](JNIEnv* /*env*/, Arguments... arguments) -> Result {
    const auto run = [&] { return detail::call_converting(Function, arguments...); };
    if constexpr (std::is_void_v<decltype(run())> && !std::is_void_v<Result>) {
      const ExceptionAside earlier;
      return attempt(run) ? JNI_OK : JNI_ERR;  // Throw succeeds, and leaves an exception pending
    } else {
      return static_cast<Result>(guarded(run));
    }
  };
}

inline Method& method_from_jni(jmethodID id) { return *reinterpret_cast<Method*>(id); }
inline Field& field_from_jni(jfieldID id) { return *reinterpret_cast<Field*>(id); }

}  // namespace peep::vm
