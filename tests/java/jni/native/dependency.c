// A library that another depends on.
#include <jni.h>
#include <pthread.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

JNIEXPORT void dependency_lock(void) { pthread_mutex_lock(&mutex); }
JNIEXPORT void dependency_unlock(void) { pthread_mutex_unlock(&mutex); }
