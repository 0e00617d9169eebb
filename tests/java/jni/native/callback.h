#pragma once

#include <jni.h>

#include <utility>

// The head of a static native method.
#define NATIVE(Result, name, ...) extern "C" JNIEXPORT Result Java_##name(JNIEnv* env, jclass cls, ##__VA_ARGS__)

inline void call_back(JNIEnv* env, jobject runnable) {
  env->CallVoidMethod(runnable, env->GetMethodID(env->GetObjectClass(runnable), "run", "()V"));
}
