#include "vm/instruments/explore/spurious_wakes.h"

#include "vm/instruments/explore/choices.h"
#include "vm/instruments/explore/story.h"
#include "vm/runtime/library.h"
#include "vm/runtime/monitors/monitors.h"

namespace peep::vm::explore {
namespace {

// And not throw.
bool would_wait(landmarks::SpuriousWait wait, Object* receiver) {
  Object* self = current_actor().java_object();
  if (self->get(thread_interrupted)) return false;
  if (wait == landmarks::SpuriousWait::park) return true;
  if (receiver == nullptr) return false;
  return wait == landmarks::SpuriousWait::on_monitor ? holds_lock(receiver)
                                                     : landmarks::condition_owner(receiver) == self;
}

}  // namespace

bool wakes_spuriously(landmarks::SpuriousWait wait, uint32_t key, Slot receiver) {
  auto* object = wait != landmarks::SpuriousWait::park ? receiver.as<Object*>() : nullptr;
  if (run->phase != Run::Phase::scheduled || is_in_linkage(*run->running) || !would_wait(wait, object)) return false;
  const stats::Moment moment = run->running->visit_aside(key);
  if (strategy ? !strategy->wants_spurious_wake(moment) : !is_given(moment, stats::Deviation::kWake)) return false;
  deviate(moment, stats::Deviation::kWake);
  run->mix_in(uint64_t{key} << 32 | moment.visit);
  if (run->is_told()) tell_spurious_wake(object);
  return true;
}

}  // namespace peep::vm::explore
