#include "vm/instruments/explore/spurious_wakes.h"

#include "vm/instruments/explore/choices.h"
#include "vm/instruments/explore/story.h"
#include "vm/runtime/library.h"
#include "vm/runtime/monitors/monitors.h"

namespace peep::vm::explore {
namespace {

// And neither throw nor time out at once.
bool would_wait(landmarks::SpuriousWait wait, const WaitArguments& argument) {
  using enum landmarks::SpuriousWait;
  Object* self = current_actor().java_object();
  if (self->get(thread_interrupted)) return false;
  if (wait == park) return true;
  auto* receiver = argument(0).as<Object*>();
  if (receiver == nullptr) return false;
  if (wait == on_monitor) return holds_lock(receiver);
  if (wait == timed_monitor) return holds_lock(receiver) && argument(1).as<int64_t>() >= 0;
  if (wait != on_condition && argument(1).as<int64_t>() <= 0) return false;
  return (wait != timed_condition || argument(2).as<Object*>() != nullptr) &&
         landmarks::condition_owner(receiver) == self;
}

}  // namespace

bool wakes_spuriously(landmarks::SpuriousWait wait, uint32_t key, const WaitArguments& argument) {
  if (run->phase != Run::Phase::scheduled || is_in_linkage(*run->running) || !would_wait(wait, argument)) return false;
  const stats::Moment moment = run->running->visit_aside(key);
  if (strategy ? !strategy->wants_spurious_wake(moment) : !is_given(moment, stats::Deviation::kWake)) return false;
  deviate(moment, stats::Deviation::kWake);
  run->mix_in(uint64_t{key} << 32 | moment.visit);
  if (run->is_told()) tell_spurious_wake(wait != landmarks::SpuriousWait::park ? argument(0).as<Object*>() : nullptr);
  return true;
}

}  // namespace peep::vm::explore
