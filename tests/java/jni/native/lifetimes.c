// For JniLifetimes and FatalEnds: references, exceptions, locks, and ways to die.
#include <sys/resource.h>

#include "shorthand.h"

static void run(JNIEnv* env, jobject task) {
  JNI(CallVoidMethod, task, JNI(GetMethodID, JNI(GetObjectClass, task), "run", "()V"));
}

NATIVE(jlong, JniLifetimes_hold, jobject object, jboolean weakly) {
  return (jlong)(weakly ? JNI(NewWeakGlobalRef, object) : JNI(NewGlobalRef, object));
}

NATIVE(jobject, JniLifetimes_held, jlong reference) {
  return JNI(IsSameObject, (jobject)reference, NULL) ? NULL : JNI(NewLocalRef, (jobject)reference);
}

NATIVE(jint, JniLifetimes_release, jlong reference) {
  const jobjectRefType kind = JNI(GetObjectRefType, (jobject)reference);
  kind == JNIGlobalRefType ? JNI(DeleteGlobalRef, (jobject)reference) : JNI(DeleteWeakGlobalRef, (jobject)reference);
  return kind;
}

// One letter for each of: a kept local, a deleted one, one left in a popped frame, one carried out of it.
NATIVE(jstring, JniLifetimes_survivors, jobject collect) {
  JNI(EnsureLocalCapacity, 8);
  jobject locals[4] = {JNI(NewIntArray, 1), JNI(NewIntArray, 1)};
  jweak watches[4];
  JNI(PushLocalFrame, 2);
  for (int i = 2; i < 4; ++i) locals[i] = JNI(NewIntArray, 1);
  for (int i = 0; i < 4; ++i) watches[i] = JNI(NewWeakGlobalRef, locals[i]);
  JNI(PopLocalFrame, locals[3]);
  JNI(DeleteLocalRef, locals[1]);
  run(env, collect);
  char fates[5] = "";
  for (int i = 0; i < 4; ++i) {
    fates[i] = JNI(IsSameObject, watches[i], NULL) ? 'd' : 'L';
    JNI(DeleteWeakGlobalRef, watches[i]);
  }
  return JNI(NewStringUTF, fates);
}

// Deletes out of order, as a walk along a list does. Far more is allocated than the heap holds.
NATIVE(jint, JniLifetimes_churn, jint rounds) {
  jarray current = JNI(NewByteArray, 0);
  for (jint round = 1; round <= rounds; ++round) {
    jarray next = JNI(NewByteArray, round);
    JNI(DeleteLocalRef, current);
    current = next;
  }
  return JNI(GetArrayLength, current);
}

NATIVE(void, JniLifetimes_throwNew, jclass type, jboolean with_message) {
  if (JNI(ThrowNew, type, with_message ? "from C" : NULL) != JNI_OK) JNI(FatalError, "ThrowNew reported a failure");
}

// Uses the calls that are allowed while an exception is pending.
NATIVE(void, JniLifetimes_runLocked, jobject lock, jobject task) {
  JNI(MonitorEnter, lock);
  JNI(PushLocalFrame, 1);
  run(env, task);
  JNI(PopLocalFrame, NULL);
  JNI(DeleteLocalRef, task);
  JNI(MonitorExit, lock);
}

NATIVE(void, JniLifetimes_unlock, jobject lock) { JNI(MonitorExit, lock); }

NATIVE(jthrowable, JniLifetimes_throwAndCatch, jthrowable thrown, jboolean describe) {
  if (JNI(Throw, thrown) != JNI_OK) JNI(FatalError, "Throw reported a failure");
  jthrowable caught = JNI(ExceptionOccurred);
  describe ? JNI(ExceptionDescribe) : JNI(ExceptionClear);
  return caught;
}

NATIVE(void, FatalEnds_die, jint* address) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  if (address == NULL) JNI(FatalError, "as asked");
  *address = 1;
}
