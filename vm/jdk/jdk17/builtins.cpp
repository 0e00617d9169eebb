// Native methods that later releases rename or drop.
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

Object* refuse_attach() { raise(errors::kUnsupportedOperation, "Peep does not support hsperfdata (Perf.attach)"); }

constexpr BuiltinMethod kObjectMethods[] = {builtin<begin_wait>("wait", "(J)V")};
constexpr BuiltinMethod kThreadMethods[] = {builtin<yield>("yield"), builtin<sleep>("sleep", "(J)V")};
constexpr BuiltinMethod kPerfMethods[] = {builtin<refuse_attach>("attach")};
constexpr BuiltinMethod kHandleMethods[] = {builtin<do_nothing>("clearCallSiteContext")};

const BuiltinClass object_builtins("java/lang/Object", kObjectMethods);
const BuiltinClass thread_builtins("java/lang/Thread", kThreadMethods);
const BuiltinClass perf_builtins("jdk/internal/perf/Perf", kPerfMethods);
const BuiltinClass handle_builtins("java/lang/invoke/MethodHandleNatives", kHandleMethods);

}  // namespace
}  // namespace peep::vm
