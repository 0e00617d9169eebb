// For JniData: fields, arrays, strings and buffers.
#include <string.h>

#include "shorthand.h"

#define SWAP_FIELDS(Name, T, descriptor, member)                                \
  {                                                                             \
    jfieldID own = JNI(GetFieldID, cls, #member, descriptor);                   \
    jfieldID shared = JNI(GetStaticFieldID, cls, #member "Shared", descriptor); \
    T earlier = JNI(Get##Name##Field, self, own);                               \
    JNI(Set##Name##Field, self, own, JNI(GetStatic##Name##Field, cls, shared)); \
    JNI(SetStatic##Name##Field, cls, shared, earlier);                          \
  }

NATIVE(void, JniData_swapFields,
       jobject self){PRIMITIVES(SWAP_FIELDS) SWAP_FIELDS(Object, jobject, "Ljava/lang/Object;", l)}
// From [a, b, c] makes [c, b, a], by every way of reaching the elements.
#define REVERSE(Name, T, descriptor, member)                            \
  NATIVE(jarray, JniData_reverse##Name, jarray source) {                \
    jarray target = JNI(New##Name##Array, JNI(GetArrayLength, source)); \
    T value;                                                            \
    JNI(Get##Name##ArrayRegion, source, 2, 1, &value);                  \
    JNI(Set##Name##ArrayRegion, target, 0, 1, &value);                  \
    T* from = JNI(Get##Name##ArrayElements, source, NULL);              \
    T* to = JNI(Get##Name##ArrayElements, target, NULL);                \
    to[1] = from[1];                                                    \
    JNI(Release##Name##ArrayElements, target, to, JNI_COMMIT);          \
    to[0] = from[1];                                                    \
    JNI(Release##Name##ArrayElements, target, to, JNI_ABORT);           \
    T* raw = JNI(GetPrimitiveArrayCritical, target, NULL);              \
    raw[2] = from[0];                                                   \
    JNI(ReleasePrimitiveArrayCritical, target, raw, 0);                 \
    JNI(Release##Name##ArrayElements, source, from, 0);                 \
    return target;                                                      \
  }
PRIMITIVES(REVERSE)

    NATIVE(void, JniData_readRegion, jintArray array, jint start, jint count) {
  jint buffer[4];
  JNI(GetIntArrayRegion, array, start, count, buffer);
}

NATIVE(jobject, JniData_filled, jint length, jclass type, jobject value) {
  return JNI(NewObjectArray, length, type, value);
}

NATIVE(jobject, JniData_exchange, jobjectArray array, jint index, jobject value) {
  jobject earlier = JNI(GetObjectArrayElement, array, index);
  if (!JNI(ExceptionCheck)) JNI(SetObjectArrayElement, array, index, value);
  return earlier;
}

NATIVE(jstring, JniData_copyString, jstring string) {
  const char* text = JNI(GetStringUTFChars, string, NULL);
  jstring second = JNI(NewStringUTF, text);
  JNI(ReleaseStringUTFChars, string, text);
  const jsize length = JNI(GetStringLength, second);
  const jchar* chars = JNI(GetStringChars, second, NULL);
  jstring third = JNI(NewString, chars, length);
  JNI(ReleaseStringChars, second, chars);
  jchar buffer[32];
  chars = JNI(GetStringCritical, third, NULL);
  memcpy(buffer, chars, length * sizeof(jchar));
  JNI(ReleaseStringCritical, third, chars);
  return JNI(NewString, buffer, length);
}

NATIVE(jint, JniData_utfLength, jstring string) { return JNI(GetStringUTFLength, string); }

NATIVE(jstring, JniData_substring, jstring string, jint start, jint count, jboolean as_utf) {
  jchar chars[32];
  char text[96];
  as_utf ? JNI(GetStringUTFRegion, string, start, count, text) : JNI(GetStringRegion, string, start, count, chars);
  if (JNI(ExceptionCheck)) return NULL;
  return as_utf ? JNI(NewStringUTF, text) : JNI(NewString, chars, count);
}

NATIVE(jobject, JniData_secondHalf, jobject buffer) {
  char* address = JNI(GetDirectBufferAddress, buffer);
  const jlong half = JNI(GetDirectBufferCapacity, buffer) / 2;
  return address == NULL ? NULL : JNI(NewDirectByteBuffer, address + half, half);
}
