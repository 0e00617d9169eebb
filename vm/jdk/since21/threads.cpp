// Threads as they are since virtual ones came: what only a platform thread has is in an object of its own, and a group
// does not list its threads.
#include "vm/host/jni/serve.h"
#include "vm/jdk/common/natives/thread.h"
#include "vm/jdk/common/natives/unsupported.h"
#include "vm/jdk/common/patterns.h"
#include "vm/jdk/common/stack_trace_elements.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/jdk/since21/since21.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

constexpr std::string_view kThread = "java/lang/Thread", kHolder = "java/lang/Thread$FieldHolder";
const KnownClass holder_class{kHolder};
const KnownField<Object*> thread_holder{kThread, "holder"};
const KnownField<Object*> thread_interrupt_lock{kThread, "interruptLock"};
const KnownMethod<int64_t()> next_thread_id{"java/lang/Thread$ThreadIdentifiers", "next", "()J"};

const MethodPattern housekeeping_methods[] = {{"java/lang/ThreadGroup", "*"},
                                              {kThread, "start*"},
                                              {kThread, "join*"},
                                              {kThread, "exit*"},
                                              {"java/lang/Thread$ThreadIdentifiers", "next"},
                                              {"java/lang/Thread$ThreadNumbering", "next"}};
const MethodPattern native_wait{"java/lang/Object", "wait0"};

Object* carrier_object() { return current_thread->java_object(); }

// Early updates of JDK 21 do this within the continuation, and later ones before they mount it.
void set_current_object(Object* carrier, Object* java_thread) {
  Thread& thread = *current_thread;
  thread.current_object = gc::ref_of(java_thread);
  if (thread.actor->is_virtual && java_thread != carrier) thread.actor->object = thread.current_object;
}

// Null for a virtual thread that is not mounted, whose frames the library gets from its continuation.
Array* stack_trace_if_mounted(const Handle& java_thread) {
  initialize(*element_class);
  const Actor* actor = actor_of(java_thread);
  return actor != nullptr && actor->carrier != nullptr ? stack_trace_of(*actor, HiddenFrames::left_out) : nullptr;
}

// The library counts in it through Unsafe. The ids up to the main thread's are taken.
int64_t address_of_next_id() {
  static int64_t next = current_thread->java_object()->get(thread_id) + 1;
  return reinterpret_cast<int64_t>(&next);
}

constexpr BuiltinMethod kObjectMethods[] = {builtin<begin_wait>("wait0")};
constexpr BuiltinMethod kThreadMethods[] = {
    builtin<yield>("yield0"),
    builtin<carrier_object>("currentCarrierThread"),
    builtin<set_current_object>("setCurrentThread"),
    builtin<stack_trace_if_mounted>("getStackTrace0"),
    builtin<address_of_next_id>("getNextThreadIdOffset"),
};
const BuiltinClass object_builtins("java/lang/Object", kObjectMethods);
const BuiltinClass thread_builtins(kThread, kThreadMethods);

}  // namespace

const ThreadFields Since21::thread_fields{kHolder};

Object* Since21::holder_of(Object* java_thread) const { return java_thread->get(thread_holder); }

void Since21::set_up_isolated_thread(const Handle& java_thread, const Handle& /*group*/) const {
  java_thread.set(thread_holder, new_object(*holder_class));
  java_thread.set(thread_interrupt_lock, new_object(*object_class));
  java_thread.set(thread_id, call(next_thread_id));
}

bool Since21::keeps_house_for_threads(const Method& method) const { return matches_any(housekeeping_methods, method); }

bool Since21::is_native_wait(std::string_view class_name, const NameAndType& method) const {
  return native_wait.matches(class_name, method);
}

// Their methods are builtins.
PEEP_UNSUPPORTED(JVM_CurrentCarrierThread)
PEEP_UNSUPPORTED(JVM_SetCurrentThread)
PEEP_UNSUPPORTED(JVM_GetStackTrace)
PEEP_UNSUPPORTED(JVM_GetNextThreadIdOffset)

}  // namespace peep::vm
