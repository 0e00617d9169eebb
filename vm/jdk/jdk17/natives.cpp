// Native methods that later releases rename, change or drop.
#include "vm/host/jni/serve.h"
#include "vm/jdk/common/natives/fresh_jars.h"
#include "vm/jdk/common/natives/perf.h"
#include "vm/jdk/common/natives/scoped_memory.h"
#include "vm/jdk/common/natives/unsafe_access.h"
#include "vm/jdk/common/stack_trace_elements.h"
#include "vm/jdk/until21/stack_frames.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/scheduler.h"
#include "vm/runtime/threads/suspension.h"

namespace peep::vm {
namespace {

// The VM's own threads cannot be suspended.
void suspend_if_alive(Object* java_thread) {
  if (Thread* thread = thread_of(java_thread); thread != nullptr && thread->service == nullptr) suspend(*thread);
}

void resume_if_alive(Object* java_thread) {
  if (Thread* thread = thread_of(java_thread)) resume(*thread);
}

void describe_trace(const Handle& elements, Object& throwable) {
  describe_backtrace(elements, Handle(throwable.get(throwable_backtrace)));
}

Object* walk_stack(const Handle& walker, int64_t mode, int32_t skip, int32_t count, int32_t start,
                   const Handle& frames) {
  if ((mode & StackWalk::kLiveFrames) != 0) refuse_live_frames();
  StackWalk walk;
  walk.follow(CallStack(current_thread->stack));
  walk.skip(skip);
  return walk.run(walker, skip, count, start, until21::fill_batch(walk, mode, count, start, frames));
}

void refuse_foreign_linker() {
  raise(errors::kUnsupportedOperation, "Peep does not support the foreign linker of JDK 17");
}

constexpr BuiltinMethod kObjectMethods[] = {builtin<begin_wait>("wait", "(J)V")};
constexpr BuiltinMethod kThreadMethods[] = {builtin<yield>("yield"), builtin<sleep>("sleep", "(J)V")};
constexpr BuiltinMethod kUnsafeMethods[] = {builtin<unsafe_load_fence>("loadFence"),
                                            builtin<unsafe_store_fence>("storeFence")};
constexpr BuiltinMethod kPerfMethods[] = {builtin<refuse_perf_attach>("attach")};
constexpr BuiltinMethod kHandleMethods[] = {builtin<do_nothing>("clearCallSiteContext")};
constexpr BuiltinMethod kScopeMethods[] = {builtin<close_scope>(
    "closeScope0",
    "(Ljdk/internal/misc/ScopedMemoryAccess$Scope;Ljdk/internal/misc/ScopedMemoryAccess$Scope$ScopedAccessError;)Z")};
constexpr BuiltinMethod kForeignLinker[] = {builtin<refuse_foreign_linker>("registerNatives")};

constexpr BuiltinMethod kFileMethods[] = {
    {"stat0", "(JLsun/nio/fs/UnixFileAttributes;)V", &kSignature<void>, stat_file}};

const BuiltinClass file_builtins(kFileSystemCalls, kFileMethods);
const BuiltinClass object_builtins("java/lang/Object", kObjectMethods);
const BuiltinClass thread_builtins("java/lang/Thread", kThreadMethods);
const BuiltinClass unsafe_builtins("jdk/internal/misc/Unsafe", kUnsafeMethods);
const BuiltinClass perf_builtins("jdk/internal/perf/Perf", kPerfMethods);
const BuiltinClass handle_builtins("java/lang/invoke/MethodHandleNatives", kHandleMethods);
const BuiltinClass scope_builtins(kScopedMemoryAccess, kScopeMethods);
const BuiltinClass entry_point_builtins("jdk/internal/invoke/NativeEntryPoint", kForeignLinker);
const BuiltinClass downcall_builtins("jdk/internal/foreign/abi/ProgrammableInvoker", kForeignLinker);
const BuiltinClass upcall_builtins("jdk/internal/foreign/abi/ProgrammableUpcallHandler", kForeignLinker);

}  // namespace

PEEP_EXPORT void JVM_StopThread(JNIEnv* /*env*/, jobject thread, jobject error) { serve(stop_thread, thread, error); }
PEEP_EXPORT void JVM_SuspendThread(JNIEnv* /*env*/, jobject thread) { serve(suspend_if_alive, thread); }
PEEP_EXPORT void JVM_ResumeThread(JNIEnv* /*env*/, jobject thread) { serve(resume_if_alive, thread); }

// Later JDKs import these with other arguments, but never call them: their methods are builtins.
PEEP_EXPORT void JVM_InitStackTraceElementArray(JNIEnv* /*env*/, jobject elements, jobject throwable) {
  serve(describe_trace, elements, throwable);
}
PEEP_EXPORT jobject JVM_CallStackWalk(JNIEnv* /*env*/, jobject walker, jlong mode, jint skip, jint count, jint start,
                                      jobjectArray frames) {
  return serve(walk_stack, walker, mode, skip, count, start, frames);
}

}  // namespace peep::vm
