// Virtual threads that unmount to wait for a monitor. The VM sets their state as the library's own code does when it
// parks one, and the library's unblocker thread takes those that may go on back to their scheduler.
#include "vm/jdk/common/natives/unsupported.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/library.h"
#include "vm/runtime/objects/root_table.h"
#include "vm/runtime/threads/service_queue.h"

namespace peep::vm {
namespace {

constexpr std::string_view kVirtualThread = "java/lang/VirtualThread";
const KnownField<int32_t> virtual_state{kVirtualThread, "state"};
const KnownField<int64_t> virtual_timeout{kVirtualThread, "timeout"};
const KnownField<bool> virtual_is_notified{kVirtualThread, "notified"};
const KnownField<bool> virtual_is_listed{kVirtualThread, "onWaitingList"};

// The library turns each passing state into the lasting one once the thread is off its carrier.
const KnownStatic<int32_t> blocking{kVirtualThread, "BLOCKING"}, blocked{kVirtualThread, "BLOCKED"};
const KnownStatic<int32_t> waiting{kVirtualThread, "WAITING"}, in_wait{kVirtualThread, "WAIT"};
const KnownStatic<int32_t> timed_waiting{kVirtualThread, "TIMED_WAITING"}, in_timed_wait{kVirtualThread, "TIMED_WAIT"};

ServiceQueue<Ref*> to_unblock{Thread::State::awaiting_vm};

// The library takes a list, and this is one of a single thread.
Object* take_thread_to_unblock() {
  Ref* kept = to_unblock.take();
  Object* virtual_thread = object_at(*kept);
  strong_roots().remove(kept);
  return virtual_thread;
}

constexpr BuiltinMethod kVirtualThreadMethods[] = {
    builtin<take_thread_to_unblock>("takeVirtualThreadListToUnblock"),
    // These two are for debuggers and flight recordings.
    builtin<do_nothing>("notifyJvmtiDisableSuspend"),
    builtin<do_nothing>("postPinnedEvent"),
};
const BuiltinClass virtual_thread_builtins(kVirtualThread, kVirtualThreadMethods);

}  // namespace

void library::note_unmounting_to_enter(Object* virtual_thread) { virtual_thread->set(virtual_state, blocking.get()); }

void library::note_unmounting_to_wait(Object* virtual_thread, int64_t millis) {
  virtual_thread->set(virtual_is_notified, false);
  virtual_thread->set(virtual_timeout, millis);
  virtual_thread->set(virtual_state, millis == 0 ? waiting.get() : timed_waiting.get());
}

void library::note_notified(Object* virtual_thread) {
  virtual_thread->set(virtual_is_notified, true);
  const int32_t state = virtual_thread->get(virtual_state);
  if (state == in_wait.get() || state == in_timed_wait.get()) virtual_thread->set(virtual_state, blocked.get());
}

void library::unblock(Object* virtual_thread) {
  if (virtual_thread->get(virtual_is_listed)) return;
  virtual_thread->set(virtual_is_listed, true);
  to_unblock.post(strong_roots().add(virtual_thread));
}

// Their methods are builtins.
PEEP_UNSUPPORTED(JVM_TakeVirtualThreadListToUnblock)
PEEP_UNSUPPORTED(JVM_VirtualThreadDisableSuspend)
PEEP_UNSUPPORTED(JVM_VirtualThreadPinnedEvent)

}  // namespace peep::vm
