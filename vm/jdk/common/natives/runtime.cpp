// java.lang.Runtime: memory, processors and the end of the program.
#include <jni.h>

#include "vm/host/jni/boundary.h"
#include "vm/host/waiting/watchdog.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/history.h"
#include "vm/runtime/process/ending.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {

PEEP_EXPORT void JVM_GC() {
  if (options().explicit_gc) guarded([] { collect(gc::Collection::full, gc_cause::kProgram); });
}

PEEP_EXPORT jlong JVM_FreeMemory() { return static_cast<jlong>(heap_figures().free_bytes); }
PEEP_EXPORT jlong JVM_TotalMemory() { return static_cast<jlong>(heap_figures().total_bytes); }
PEEP_EXPORT jlong JVM_MaxMemory() { return static_cast<jlong>(heap_figures().max_bytes); }

// Milliseconds since the last full collection.
PEEP_EXPORT jlong JVM_MaxObjectInspectionAge() {
  return (uptime_nanos() - last_collection(gc::Collection::full).end_nanos) / kNanosPerMilli;
}

PEEP_EXPORT jint JVM_ActiveProcessorCount() { return processor_count(); }

PEEP_EXPORT jboolean JVM_IsUseContainerSupport() { return options().container_support; }

// Whether a long can be compared and swapped.
PEEP_EXPORT jboolean JVM_SupportsCX8() { return JNI_TRUE; }

// System.exit calls this before it runs the hooks.
PEEP_EXPORT void JVM_BeforeHalt() {
  watchdog::enter(watchdog::Phase::shutdown_hooks);
  events::hooks_beginning();
}

PEEP_EXPORT void JVM_Halt(jint status) { halt(status); }

}  // namespace peep::vm
