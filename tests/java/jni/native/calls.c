// For JniCalls and JniArguments.
#include <stdarg.h>
#include <stdio.h>

#include "shorthand.h"

// Calls `echo` and `staticEcho` in each of the nine ways. Java keeps a record of what arrives.
#define CALL_EVERY_WAY(Name, T, descriptor, member, keep)                                          \
  static void call_with_lists_##Name(JNIEnv* env, jclass cls, jobject self, jmethodID* ids, ...) { \
    va_list lists[3];                                                                              \
    for (int i = 0; i < 3; ++i) va_start(lists[i], ids);                                           \
    JNI(Call##Name##MethodV, self, ids[0], lists[0]);                                              \
    JNI(CallNonvirtual##Name##MethodV, self, cls, ids[0], lists[1]);                               \
    JNI(CallStatic##Name##MethodV, cls, ids[1], lists[2]);                                         \
    for (int i = 0; i < 3; ++i) va_end(lists[i]);                                                  \
  }                                                                                                \
  NATIVE(T, JniCalls_call##Name, jobject self, T value) {                                          \
    jmethodID ids[] = {JNI(GetMethodID, cls, "echo", descriptor),                                  \
                       JNI(GetStaticMethodID, cls, "staticEcho", descriptor)};                     \
    call_with_lists_##Name(env, cls, self, ids, value);                                            \
    jvalue passed = {.member = value};                                                             \
    keep JNI(Call##Name##Method, self, ids[0], passed.member);                                     \
    keep JNI(CallNonvirtual##Name##Method, self, cls, ids[0], passed.member);                      \
    keep JNI(CallStatic##Name##Method, cls, ids[1], passed.member);                                \
    keep JNI(Call##Name##MethodA, self, ids[0], &passed);                                          \
    keep JNI(CallNonvirtual##Name##MethodA, self, cls, ids[0], &passed);                           \
    keep JNI(CallStatic##Name##MethodA, cls, ids[1], &passed);                                     \
    return passed.member;                                                                          \
  }
#define CALL_AND_KEEP(Name, T, descriptor, member) \
  CALL_EVERY_WAY(Name, T, "(" descriptor ")" descriptor, member, passed.member =)

PRIMITIVES(CALL_AND_KEEP)
CALL_AND_KEEP(Object, jobject, "Ljava/lang/Object;", l)
CALL_EVERY_WAY(Void, jobject, "(Ljava/lang/String;)V", l, )

static jobject construct_with_list(JNIEnv* env, jclass type, jmethodID id, ...) {
  va_list list;
  va_start(list, id);
  jobject made = JNI(NewObjectV, type, id, list);
  va_end(list);
  return made;
}

// Wraps the value four times over.
NATIVE(jobject, JniCalls_construct, jclass type, jobject value) {
  jmethodID id = JNI(GetMethodID, type, "<init>", "(Ljava/lang/Object;)V");
  if (id == NULL) return NULL;
  jvalue inner = {.l = construct_with_list(env, type, id, JNI(NewObject, type, id, value))};
  jobject outer = JNI(AllocObject, type);
  JNI(CallNonvirtualVoidMethod, outer, type, id, JNI(NewObjectA, type, id, &inner));
  return outer;
}

NATIVE(jobject, JniCalls_allocate, jclass type) { return JNI(AllocObject, type); }

NATIVE(jobject, JniCalls_callReflected, jobject method, jobject receiver) {
  return JNI(CallObjectMethod, receiver, JNI(FromReflectedMethod, method));
}

NATIVE(jstring, JniArguments_many, jbyte b, jdouble d1, jchar c, jfloat f1, jshort s, jdouble d2, jint i, jfloat f2,
       jlong j, jdouble d3, jboolean z, jfloat f3, jstring text, jdouble d4, jfloat f4, jdouble d5, jfloat f5) {
  char line[256];
  snprintf(line, sizeof line, "%d %d %d %d %ld %d %d %g %g %g %g %g %g %g %g %g %g", b, c, s, i, j, z,
           JNI(GetStringLength, text), d1, f1, d2, f2, d3, f3, d4, f4, d5, f5);
  return JNI(NewStringUTF, line);
}

NATIVE(jfloat, JniArguments_sum, jint a, jint b, jint c, jint d, jint e, jfloat f) { return a + b + c + d + e + f; }
NATIVE(jboolean, JniArguments_truth, jint value) { return value; }
NATIVE(jint, JniArguments_overloaded__I, jint value) { return 1; }
NATIVE(jint, JniArguments_overloaded___3Ljava_lang_String_2J, jobject texts, jlong value) { return 2; }
NATIVE(jint, JniArguments_odd_1name_00024_000e9) { return 3; }

static jint twice(JNIEnv* env, jclass cls, jint value) { return 2 * value; }

NATIVE(jint, JniArguments_bind, jstring name) {
  JNINativeMethod method = {(char*)JNI(GetStringUTFChars, name, NULL), "(I)I", twice};
  const jint status = JNI(RegisterNatives, cls, &method, 1);
  JNI(ReleaseStringUTFChars, name, method.name);
  return status;
}

NATIVE(jint, JniArguments_unbind) { return JNI(UnregisterNatives, cls); }

NATIVE(void, JniArguments_runLocked, jobject task) {
  JNI(CallVoidMethod, task, JNI(GetMethodID, JNI(GetObjectClass, task), "run", "()V"));
}
