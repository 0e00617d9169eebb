/* Asks for what Peep has and for what it lacks, and prints JVMTI's answers. Given any option, it fails to start. */
#include <jvmti.h>
#include <stdio.h>
#include <string.h>

static void JNICALL greet(jvmtiEnv* jvmti, JNIEnv* jni, jthread thread) {
  jlong size = 0;
  jint count = 0;
  jthread* threads = NULL;
  (*jvmti)->GetObjectSize(jvmti, (*jni)->NewLongArray(jni, 10), &size);
  printf("started %d %d\n", thread != NULL, (int)size);
  char* error = NULL;
  (*jvmti)->GetErrorName(jvmti, (*jvmti)->GetAllThreads(jvmti, &count, &threads), &error);
  puts(error);
  fflush(stdout);
}

static void JNICALL see(jvmtiEnv* jvmti, JNIEnv* jni, jclass redefined, jobject loader, const char* name,
                        jobject domain, jint size, const unsigned char* file, jint* new_size,
                        unsigned char** new_file) {
  if (name != NULL && strcmp(name, "Subject") == 0) printf("sees Subject %x\n", file[0]);
  fflush(stdout);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM* vm, char* options, void* reserved) {
  jvmtiEnv* jvmti = NULL;
  if (options != NULL || (*vm)->GetEnv(vm, (void**)&jvmti, JVMTI_VERSION_1_2) != JNI_OK) return 7;
  jvmtiCapabilities wanted = {.can_retransform_classes = 1};
  printf("retransforming %d\n", (*jvmti)->AddCapabilities(jvmti, &wanted));
  wanted.can_tag_objects = 1;
  printf("tagging %d\n", (*jvmti)->AddCapabilities(jvmti, &wanted));
  const jvmtiEventCallbacks callbacks = {.VMInit = greet, .ClassFileLoadHook = see};
  (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks);
  (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_VM_INIT, NULL);
  (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, NULL);
  printf("breakpoints %d\n", (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_BREAKPOINT, NULL));
  return JNI_OK;
}

JNIEXPORT void JNICALL Agent_OnUnload(JavaVM* vm) {
  puts("unloaded");
  fflush(stdout);
}
