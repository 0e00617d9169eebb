// java.lang.VirtualThread. The library schedules them; all that it needs for that is continuations.
#include "vm/jdk/common/natives/unsupported.h"
#include "vm/jdk/since21/since21.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm {
namespace {

constexpr std::string_view kVirtualThread = "java/lang/VirtualThread";
const KnownClass virtual_thread_class{kVirtualThread};
const KnownField<Object*> virtual_thread_continuation{kVirtualThread, "cont"};

// These are for debuggers and agents.
constexpr BuiltinMethod kVirtualThreadMethods[] = {
    builtin<do_nothing>("registerNatives"),    builtin<do_nothing>("notifyJvmtiStart"),
    builtin<do_nothing>("notifyJvmtiEnd"),     builtin<do_nothing>("notifyJvmtiMount"),
    builtin<do_nothing>("notifyJvmtiUnmount"),
};
const BuiltinClass virtual_thread_builtins(kVirtualThread, kVirtualThreadMethods);

}  // namespace

bool Since21::is_virtual_thread(Object* object) const {
  return object != nullptr && virtual_thread_class.is(object->cls());
}

Actor* Since21::virtual_actor_of(Object* java_thread) const {
  Object* java_continuation = java_thread->get(virtual_thread_continuation);
  return java_continuation != nullptr ? library::continuation_of(java_continuation) : nullptr;
}

bool Since21::is_programs_timer(Object* java_thread) const {
  Object* name = java_thread->get(thread_name);
  return name != nullptr && string_text(name) == "VirtualThread-unparker";
}

// Their methods are builtins.
PEEP_UNSUPPORTED(JVM_VirtualThreadStart)
PEEP_UNSUPPORTED(JVM_VirtualThreadEnd)
PEEP_UNSUPPORTED(JVM_VirtualThreadMount)
PEEP_UNSUPPORTED(JVM_VirtualThreadUnmount)

}  // namespace peep::vm
