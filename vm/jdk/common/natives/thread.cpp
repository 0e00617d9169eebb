// The natives of java.lang.Thread.
#include "vm/jdk/common/natives/thread.h"

#include <algorithm>

#include "vm/host/jni/serve.h"
#include "vm/jdk/common/release.h"
#include "vm/jdk/common/stack_trace_elements.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/arrays.h"
#include "vm/runtime/library.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/threads/continuation.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

Object* current_java_thread() { return object_at(current_thread->current_object); }

bool holds(Object* object) { return holds_lock(non_null(object)); }

void interrupt_if_alive(Object* java_thread) {
  if (Thread* thread = thread_of(java_thread)) interrupt(*thread);
}

constexpr BuiltinMethod kThreadMethods[] = {
    builtin<current_java_thread>("currentThread"),
    builtin<holds>("holdsLock"),
};
const BuiltinClass kThread("java/lang/Thread", kThreadMethods);

Array* all_threads() {
  return new_array_from(*thread_class, threads_in_starting_order(),
                        [](const Thread* thread) { return thread->java_object(); });
}

Array* stack_traces_of(const Handle& java_threads) {
  initialize(*element_class);
  const int32_t count = non_null(java_threads.array())->length;
  const Handle traces(new_array_of(array_class_of(*element_class), count));
  for (int32_t i = 0; i < count; ++i) {
    if (const Thread* thread = thread_of(non_null(java_threads.array()->at(i))))
      traces.put(i, stack_trace_of(*thread, HiddenFrames::left_out));
  }
  return traces.array();
}

bool is_in_trace(const Method& method, HiddenFrames hidden) {
  return !method.is_hidden() || (hidden == HiddenFrames::shown && !release->is_hidden_native(method));
}

// Native code that calls these has C frames to keep, so it waits here.
void block_in_place(void (*action)(int64_t), int64_t argument) {
  guarded([&] {
    action(argument);
    give_way();
  });
}

}  // namespace

std::vector<Thread*> threads_in_starting_order() {
  std::vector<Thread*> threads = live_threads();
  std::erase_if(threads, [](const Thread* thread) { return thread->object == Ref::null; });
  std::ranges::sort(threads, {}, &Thread::serial);
  return threads;
}

Array* stack_trace_of(const Actor& actor, HiddenFrames hidden, int32_t max_depth) {
  const std::vector<Position> positions = calls_of(actor, max_depth >= 0 ? max_depth : SIZE_MAX,
                                                   [&](const Method& method) { return is_in_trace(method, hidden); });
  return new_array_from(*element_class, positions, [](Position position) {
    const Handle element(new_object(*element_class));
    describe_position(element, position);
    return element.get();
  });
}

std::vector<int32_t> trace_indices_of(const Actor& actor, HiddenFrames hidden) {
  std::vector<int32_t> indices;
  int32_t next = 0;
  for (const Position position : calls_of(actor))
    indices.push_back(is_in_trace(*position.method, hidden) ? next++ : -1);
  return indices;
}

PEEP_EXPORT jobject JVM_CurrentThread(JNIEnv* /*env*/, jclass /*cls*/) { return serve(current_java_thread); }
PEEP_EXPORT void JVM_StartThread(JNIEnv* /*env*/, jobject thread) { serve(start_thread, thread); }
PEEP_EXPORT void JVM_Interrupt(JNIEnv* /*env*/, jobject thread) { serve(interrupt_if_alive, thread); }
PEEP_EXPORT jboolean JVM_HoldsLock(JNIEnv* /*env*/, jclass /*cls*/, jobject object) { return serve(holds, object); }
PEEP_EXPORT jobject JVM_GetAllThreads(JNIEnv* /*env*/, jclass /*cls*/) { return serve(all_threads); }
PEEP_EXPORT jobject JVM_DumpThreads(JNIEnv* /*env*/, jclass /*cls*/, jobject threads) {
  return serve(stack_traces_of, threads);
}
// Only early updates of JDK 17 import this.
PEEP_EXPORT jboolean JVM_IsThreadAlive(JNIEnv* /*env*/, jobject thread) {
  return thread_of(from_jni(thread)) != nullptr;
}

PEEP_EXPORT void JVM_Sleep(JNIEnv* /*env*/, jclass /*cls*/, jlong millis) { block_in_place(sleep, millis); }
PEEP_EXPORT void JVM_Yield(JNIEnv* /*env*/, jclass /*cls*/) { block_in_place(sleep, 0); }

// Threads take equal turns and have no OS thread to name, so Thread's own fields are all there is to these.
PEEP_EXPORT void JVM_SetThreadPriority(JNIEnv* /*env*/, jobject /*thread*/, jint /*priority*/) {}
PEEP_EXPORT void JVM_SetNativeThreadName(JNIEnv* /*env*/, jobject /*thread*/, jstring /*name*/) {}

}  // namespace peep::vm
