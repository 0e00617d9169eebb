// What libzip and libjimage ask of the VM.
#include <jni.h>

#include "vm/host/jni/boundary.h"
#include "vm/host/jni/libraries.h"

// It calls nothing that switches threads while it holds one of these locks, so they have nothing to do.
PEEP_EXPORT void* JVM_RawMonitorCreate() {
  static char lock;
  return &lock;
}
PEEP_EXPORT void JVM_RawMonitorDestroy(void* /*lock*/) {}
PEEP_EXPORT jint JVM_RawMonitorEnter(void* /*lock*/) { return 0; }
PEEP_EXPORT void JVM_RawMonitorExit(void* /*lock*/) {}

// For a compressed image.
PEEP_EXPORT void* JVM_LoadZipLibrary() { return peep::vm::open_jdk_library("zip"); }

// Only Windows needs to rewrite a path.
PEEP_EXPORT char* JVM_NativePath(char* path) { return path; }
