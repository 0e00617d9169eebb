// java.lang.VirtualThread. The library schedules them; all that it needs for that is continuations.
#include <algorithm>
#include <map>

#include "vm/jdk/common/natives/unsupported.h"
#include "vm/jdk/since21/scheduling.h"
#include "vm/jdk/since21/since21.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm {
namespace {

constexpr std::string_view kVirtualThread = "java/lang/VirtualThread";
const KnownClass virtual_thread_class{kVirtualThread};
const KnownField<Object*> virtual_thread_continuation{kVirtualThread, "cont"};
const KnownField<int32_t> virtual_thread_state{kVirtualThread, "state"};
constexpr std::string_view kThreadConstants = "java/lang/Thread$Constants";
const KnownClass thread_constants_class{kThreadConstants};
const KnownStatic<Object*> shared_group{kThreadConstants, "VTHREAD_GROUP"};
const KnownField<bool> continuation_is_done{"jdk/internal/vm/Continuation", "done"};

// By the names of their constants, since updates of JDK 21 have added some and renumbered others. In a state that ends
// in ING, the thread is on its way off its carrier.
std::map<int32_t, VirtualStatus> read_states() {
  using enum VirtualStatus::Stage;
  constexpr std::pair<std::string_view, VirtualStatus::Stage> kStages[] = {
      {"NEW", not_started}, {"PARKING", parked},  {"PARKED", parked}, {"BLOCKING", blocked},
      {"BLOCKED", blocked}, {"WAITING", waiting}, {"WAIT", waiting},  {"TERMINATED", ended}};
  std::map<int32_t, VirtualStatus> states;
  for (const auto& [name, stage] : kStages) {
    for (const bool is_timed : {false, true}) {
      const Field* constant = virtual_thread_class->declared_field((is_timed ? "TIMED_" : "") + std::string(name));
      if (constant != nullptr)
        states[*reinterpret_cast<const int32_t*>(constant->static_address())] = {stage, is_timed};
    }
  }
  return states;
}

void announce_beginning() { landmarks::virtual_thread_beginning.with_allocation_allowed(); }
void announce_ending() { landmarks::virtual_thread_ending.with_allocation_allowed(); }

// These are for debuggers and agents.
constexpr BuiltinMethod kVirtualThreadMethods[] = {
    builtin<do_nothing>("registerNatives"),     builtin<announce_beginning>("notifyJvmtiStart"),
    builtin<announce_ending>("notifyJvmtiEnd"), builtin<do_nothing>("notifyJvmtiMount"),
    builtin<do_nothing>("notifyJvmtiUnmount"),
};
const BuiltinClass virtual_thread_builtins(kVirtualThread, kVirtualThreadMethods);

}  // namespace

bool Since21::is_virtual_thread(Object* object) const {
  return object != nullptr && virtual_thread_class.is(object->cls());
}

Class* Since21::loaded_virtual_thread_class() const { return virtual_thread_class.if_loaded(); }

Object* Since21::virtual_thread_group() const {
  return thread_constants_class.if_loaded() != nullptr ? shared_group.get() : nullptr;
}

VirtualStatus Since21::virtual_status_of(Object* java_thread) const {
  static const auto& states = *new auto(read_states());
  const auto known = states.find(java_thread->get(virtual_thread_state));
  if (known != states.end()) {
    // The first updates of JDK 21 have one state for every park.
    static const bool has_timed_states = virtual_thread_class->declared_field("TIMED_PARKED") != nullptr;
    const bool must_ask_frames = !has_timed_states && known->second.stage == VirtualStatus::Stage::parked;
    const Actor* actor = must_ask_frames ? virtual_actor_of(java_thread) : nullptr;
    if (actor == nullptr) return known->second;
    const auto is_timed = [](Position position) { return landmarks::is_timed_virtual_park(*position.method); };
    return {VirtualStatus::Stage::parked, std::ranges::any_of(calls_of(*actor), is_timed)};
  }
  const bool is_done = java_thread->get(virtual_thread_continuation)->get(continuation_is_done);
  return {is_done ? VirtualStatus::Stage::ended : VirtualStatus::Stage::runnable};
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
