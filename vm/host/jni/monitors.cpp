#include "vm/runtime/monitors/monitors.h"

#include "vm/host/jni/table.h"

namespace peep::vm {
namespace {

void enter(jobject object) {
  monitor_enter(non_null(from_jni(object)));
  ++current_thread->jni_locks;
}

void leave(jobject object) {
  if (!monitor_exit(non_null(from_jni(object)))) raise(errors::kIllegalMonitorState, "current thread is not owner");
  if (current_thread->jni_locks != 0) --current_thread->jni_locks;
}

}  // namespace

void add_monitor_functions(JniTable& table) {
  fill<enter>(table.MonitorEnter);
  fill<leave>(table.MonitorExit);
}

}  // namespace peep::vm
