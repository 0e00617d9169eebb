// What libzip asks of the VM.
#include <jni.h>

#include "vm/host/jni/boundary.h"

// It calls nothing that switches threads while it holds one of these locks, so they have nothing to do.
PEEP_EXPORT void* JVM_RawMonitorCreate() {
  static char lock;
  return &lock;
}
PEEP_EXPORT void JVM_RawMonitorDestroy(void* /*lock*/) {}
PEEP_EXPORT jint JVM_RawMonitorEnter(void* /*lock*/) { return 0; }
PEEP_EXPORT void JVM_RawMonitorExit(void* /*lock*/) {}

// Only Windows needs to rewrite a path.
PEEP_EXPORT char* JVM_NativePath(char* path) { return path; }
