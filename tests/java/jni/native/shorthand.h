#pragma once

#include <jni.h>

#define JNI(function, ...) (*env)->function(env __VA_OPT__(, ) __VA_ARGS__)

// The head of a static native method.
#define NATIVE(Result, name, ...) JNIEXPORT Result Java_##name(JNIEnv* env, jclass cls, ##__VA_ARGS__)

// X(the name in a JNI function, the C type, the descriptor, the member of jvalue)
#define PRIMITIVES(X)          \
  X(Boolean, jboolean, "Z", z) \
  X(Byte, jbyte, "B", b)       \
  X(Char, jchar, "C", c)       \
  X(Short, jshort, "S", s)     \
  X(Int, jint, "I", i)         \
  X(Long, jlong, "J", j)       \
  X(Float, jfloat, "F", f)     \
  X(Double, jdouble, "D", d)
