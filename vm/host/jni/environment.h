#pragma once

#include <jni.h>

namespace peep::vm {

// One for all green threads, since they share one OS thread.
JNIEnv* jni_environment();
JavaVM* java_vm();

bool is_supported_jni_version(jint version);

}  // namespace peep::vm
