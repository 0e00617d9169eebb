#include "vm/runtime/heap/references.h"

#include <utility>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/events.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

Ref pending = Ref::null;
Thread* handler_waiting = nullptr;

}  // namespace

bool is_active(Object* final_reference) { return final_reference->get(reference_next) == nullptr; }

void add_pending_reference(Object* reference) {
  if (reference->cls().strength == gc::Strength::final) reference->set(reference_next, reference);
  reference->set(reference_discovered, object_at(pending));
  pending = gc::ref_of(reference);
  if (handler_waiting != nullptr) wake(*std::exchange(handler_waiting, nullptr));
}

void await_pending_references() {
  if (pending != Ref::null) return;
  handler_waiting = current_thread;
  block(Thread::State::awaiting_vm);
}

bool should_clear_soft_reference(Object* reference, size_t free_bytes) {
  if (soft_clock.get() - reference->get(soft_timestamp) <= static_cast<int64_t>(free_bytes / gc::kMiB) * 1000)
    return false;
  events::overwriting(reference->get(reference_referent));
  return true;
}

// The clock is 0 until the first collection, so that must stand for the VM's start.
void advance_soft_reference_clock() { soft_clock.set(uptime_nanos() / kNanosPerMilli); }

Ref* pending_references() { return &pending; }

}  // namespace peep::vm
