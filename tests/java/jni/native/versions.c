// For JniVersions. The jni.h that this is built with may be JDK 17's, so later functions are reached by their index.
#include "shorthand.h"

enum { kIsVirtualThread = 234, kGetStringUtfLengthAsLong = 235 };

static void* function_at(JNIEnv* env, int index) { return ((void* const*)*env)[index]; }

NATIVE(jint, JniVersions_version) { return JNI(GetVersion); }

NATIVE(jint, JniVersions_askFor, jint version) {
  JavaVM* vm;
  void* unused;
  JNI(GetJavaVM, &vm);
  return (*vm)->GetEnv(vm, &unused, version);
}

NATIVE(jboolean, JniVersions_isVirtual, jobject object) {
  return ((jboolean(*)(JNIEnv*, jobject))function_at(env, kIsVirtualThread))(env, object);
}

NATIVE(jlong, JniVersions_longLength, jstring text) {
  return ((jlong(*)(JNIEnv*, jstring))function_at(env, kGetStringUtfLengthAsLong))(env, text);
}
