// For JniClasses: loading, the invocation interface, classes and members.
#include <pthread.h>

#include "shorthand.h"

static JavaVM* loading_vm;
static jboolean found_class_on_load;

JNIEXPORT jint JNI_OnLoad(JavaVM* vm, void* reserved) {
  JNIEnv* env;
  if ((*vm)->GetEnv(vm, (void**)&env, JNI_VERSION_1_8) != JNI_OK) return JNI_ERR;
  loading_vm = vm;
  found_class_on_load = JNI(FindClass, "support/NativeLibrary") != NULL;
  return JNI_VERSION_10;
}

static void* ask_from_foreign_thread(void* status) {
  void* env;
  *(jint*)status = (*loading_vm)->GetEnv(loading_vm, &env, JNI_VERSION_1_8);
  return NULL;
}

static jint count_empty_slots(JNIEnv* env) {
  jint empty = 0;
  for (size_t slot = 4; slot < sizeof **env / sizeof(void*); ++slot) empty += ((void* const*)*env)[slot] == NULL;
  return empty;
}

NATIVE(jintArray, JniClasses_describeVm) {
  JavaVM* vm;
  void* attached;
  void* unused;
  jint foreign_status;
  pthread_t foreign;
  JNI(GetJavaVM, &vm);
  (*vm)->AttachCurrentThread(vm, &attached, NULL);
  pthread_create(&foreign, NULL, ask_from_foreign_thread, &foreign_status);
  pthread_join(foreign, NULL);
  const jint facts[] = {JNI(GetVersion),        vm == loading_vm,
                        found_class_on_load,    attached == env,
                        foreign_status,         (*vm)->GetEnv(vm, &unused, 0x7ffff),
                        count_empty_slots(env), (*vm)->DetachCurrentThread(vm)};
  jintArray result = JNI(NewIntArray, 8);
  JNI(SetIntArrayRegion, result, 0, 8, facts);
  return result;
}

// The buffer arrives zeroed.
static const char* text_of(JNIEnv* env, jbyteArray bytes, char buffer[static 64]) {
  JNI(GetByteArrayRegion, bytes, 0, JNI(GetArrayLength, bytes), (jbyte*)buffer);
  return buffer;
}
#define TEXT(bytes) text_of(env, bytes, (char[64]){0})

NATIVE(jclass, JniClasses_find, jbyteArray name) { return JNI(FindClass, TEXT(name)); }

NATIVE(jclass, JniClasses_define, jbyteArray name, jobject loader, jbyteArray file) {
  jbyte* bytes = JNI(GetByteArrayElements, file, NULL);
  jclass defined = JNI(DefineClass, TEXT(name), loader, bytes, JNI(GetArrayLength, file));
  JNI(ReleaseByteArrayElements, file, bytes, JNI_ABORT);
  return defined;
}

NATIVE(jobject, JniClasses_method, jclass type, jbyteArray name, jbyteArray descriptor, jboolean is_static) {
  jmethodID id = (is_static ? (*env)->GetStaticMethodID : (*env)->GetMethodID)(env, type, TEXT(name), TEXT(descriptor));
  return id == NULL ? NULL : JNI(ToReflectedMethod, type, id, is_static);
}

NATIVE(jobject, JniClasses_field, jclass type, jbyteArray name, jbyteArray descriptor, jboolean is_static) {
  jfieldID id = (is_static ? (*env)->GetStaticFieldID : (*env)->GetFieldID)(env, type, TEXT(name), TEXT(descriptor));
  if (id == NULL) return NULL;
  return JNI(ToReflectedField, type, JNI(FromReflectedField, JNI(ToReflectedField, type, id, is_static)), is_static);
}

NATIVE(jclass, JniClasses_superclass, jclass type) { return JNI(GetSuperclass, type); }
NATIVE(jobject, JniClasses_module, jclass type) { return JNI(GetModule, type); }
NATIVE(jboolean, JniClasses_isAssignable, jclass from, jclass to) { return JNI(IsAssignableFrom, from, to); }
NATIVE(jboolean, JniClasses_isInstance, jobject object, jclass type) { return JNI(IsInstanceOf, object, type); }
