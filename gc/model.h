// All that the collector knows about the VM.
//
// No member may allocate on the heap or start a collection. size_of and the two slot walks also run while objects are
// sliding, so they may read the object they are given and memory outside the heap, but no other object.
#pragma once

#include <concepts>
#include <cstddef>

#include "gc/fates.h"
#include "gc/options.h"
#include "gc/ref.h"

namespace peep::gc {

// Stand-ins for the collector's lambdas, which a model takes as template parameters.
struct SlotVisitor {
  void operator()(Ref* /*slot*/) const {}
};
struct SlotPredicate {
  bool operator()(Ref* /*slot*/) const { return true; }
};

template <class M>
concept Model = requires(M& model, Ref object, const std::byte* address, size_t free_bytes, size_t count,
                         Collection kind, SlotVisitor visit, SlotPredicate survives, const Fates& fates) {
  // Header and padding included: a positive multiple of 8.
  { model.size_of(object) } -> std::convertible_to<size_t>;
  // For the verifier, which may pass any address in the heap.
  { model.is_valid_header(object) } -> std::convertible_to<bool>;

  // Every reference slot, the referent included, in ascending order; then only those in [begin, end).
  model.for_each_slot(object, visit);
  model.for_each_slot_in(object, address, address, visit);

  // `none` for ordinary objects and for inactive final references.
  { model.strength_of(object) } -> std::same_as<Strength>;
  { model.referent_slot(object) } -> std::same_as<Ref*>;
  // Whether this soft reference should now act as a weak one. `free_bytes` is the room below the maximum that the
  // previous collection left.
  { model.should_clear_soft(object, free_bytes) } -> std::convertible_to<bool>;
  // Called after compaction, oldest first, for each reference that was cleared and each final one whose referent is
  // due. It may store into the heap through the barrier, and must make a final reference inactive.
  model.enqueue(object);

  // Off-heap slots, which may hold null and must stay in place until the collection ends. Called once per collection.
  // The verifier also calls it, outside any collection and with `full`.
  model.for_each_root(kind, visit);
  // How many roots the nursery's size should answer for, given that so many have just been visited.
  { model.weigh_roots(count) } -> std::convertible_to<size_t>;
  // Off-heap slots that live because `object` does. Called once for each live object, in full collections only.
  model.for_each_attached_root(object, visit);
  // Called once, after all marking. survives(slot) says whether the target lives (null does), and if so has the slot
  // updated later in the collection.
  model.sweep_weak_roots(kind, survives);

  model.before_collection(kind);
  model.before_moving(fates);
  // Slots and counters are current. Objects below the given reference are old, and stay old.
  model.after_collection(kind, object);
};

}  // namespace peep::gc
