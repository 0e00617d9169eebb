#pragma once

#include <jni.h>

namespace peep::vm {

// One for all green threads, since they share one OS thread.
JNIEnv* jni_environment();
// Set as the VM is created.
inline JavaVM* java_vm = nullptr;

bool is_supported_jni_version(jint version);

}  // namespace peep::vm
