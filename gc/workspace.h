// The collector's side tables, and the lists that marking hands to compaction. The lists are empty between
// collections but keep their capacity, so a collection seldom calls malloc.
#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "gc/cards.h"
#include "gc/live_map.h"
#include "gc/mapping.h"
#include "gc/ref.h"

namespace peep::gc {

struct Workspace {
  // Keeping the target makes the update idempotent, so a slot that is reported twice does no harm.
  struct Root {
    Ref* slot;
    Ref target;
  };

  // The part of a large object that is still to be scanned.
  struct Remainder {
    Ref object;
    Range range;
  };

  explicit Workspace(Range heap);

  // Ends a collection of `collected`.
  void reset(Range collected);

  // Returns what a deep or wide object graph made the mark stack take to the system.
  void trim_mark_stack();

  void shrink_to(Ref heap_end);

  LiveMap live;
  ObjectStarts starts;
  Mapping mark_stack;  // Has room for every object at once, so it cannot overflow.
  std::vector<Remainder> remainders;
  // Off-heap slots that point into the collected range. There can be millions, which a vector would copy as it grew.
  std::deque<Root> roots;
  std::vector<SlotGroup> old_slots;  // Old slots that point at young objects.
  std::vector<Ref> discovered;       // Live reference objects whose referent was not traced.
  std::vector<Ref> pending;          // Reference objects to enqueue.
};

}  // namespace peep::gc
