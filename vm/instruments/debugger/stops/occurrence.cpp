#include "vm/instruments/debugger/stops/occurrence.h"

#include "stats/plumbing/split_mix.h"
#include "vm/instruments/debugger/state/allocation_numbers.h"
#include "vm/instruments/debugger/state/calls.h"
#include "vm/instruments/debugger/state/ids.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/threads/time_slice.h"

namespace peep::vm::debugger {
namespace {

uint64_t hash_running_stack(uint64_t hash) {
  for_each_call({current_thread->stack.top()}, [&](const Call& call) {
    const Method& method = *call.position.method;
    hash = stats::scramble(hash + (uint64_t{method.owner->id} << 32 | method.index() << 16 | call.position.bci));
  });
  return hash;
}

}  // namespace

int64_t ticks() { return branches_taken() + calls_made(); }

Moment Moment::of(const Occurrence& occurrence) {
  Moment moment{.kind = occurrence.kind,
                .slice = slices_begun(),
                .tick = ticks(),
                .collections = collections_ended,
                .allocated = next_allocation_number()};
  if (occurrence.kind < Occurrence::Kind::throw_) {
    moment.method = id_of(*occurrence.at.method);
    moment.bci = occurrence.at.bci;
  }
  if (occurrence.can_run_java())
    moment.stack_hash = hash_running_stack(occurrence.cls != nullptr ? occurrence.cls->id : 0);
  return moment;
}

bool Moment::is_that_of(const Occurrence& occurrence) const {
  return kind == occurrence.kind && tick == ticks() && *this == of(occurrence);
}

void announce(const Occurrence& occurrence) {
  const CollectionOnPurpose as_the_debugger_may_ask;
  if (on_occurrence != nullptr) on_occurrence(occurrence);
}

Id running_thread_id() { return id_of(current_actor().java_object()); }

}  // namespace peep::vm::debugger
