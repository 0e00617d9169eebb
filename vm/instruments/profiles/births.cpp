#include "vm/instruments/profiles/births.h"

#include <algorithm>
#include <span>

#include "gc/bump.h"
#include "gc/fates.h"
#include "vm/instruments/heap/walk/reachable_set.h"
#include "vm/instruments/profiles/allocations.h"
#include "vm/runtime/events.h"
#include "vm/runtime/objects/shape.h"
#include "vm/runtime/process/native_memory.h"

namespace peep::vm {
namespace {

size_t births_that_survived = 0;
bool are_live_counts_final = false;

void follow_births(const gc::Fates& fates) {
  auto& rows = lasting<AllocationRows>();
  const Birth* const first_new = births.data() + births_that_survived;
  const auto collected = std::ranges::lower_bound(births, fates.collected().begin, {}, &Birth::object);
  auto kept = collected;
  for (const Birth& birth : std::span(collected, births.end())) {
    const Ref destination = fates.destination(birth.object);
    if (destination == Ref::null) continue;
    if (&birth >= first_new) rows.at(birth.row).value.survived.add(shaped_size(object_at(birth.object)));
    *kept++ = {destination, birth.row};
  }
  births.erase(kept, births.end());
  births_that_survived = births.size();
}

}  // namespace

void record_births(bool record) {
  static int recorders = 0;
  recorders += record ? 1 : -1;
  are_births_recorded = recorders != 0;
  watch_allocations(record);
  events::objects_moving.listen(follow_births, are_births_recorded);
  if (are_births_recorded) return gc::close_fast_path();  // a slice may be under way
  births = std::vector<Birth>();
  births_that_survived = 0;
}

void count_live_objects() {
  if (are_live_counts_final) return;
  const ReachableSet reachable;
  auto& rows = lasting<AllocationRows>();
  for (auto& [key, counts] : rows) counts.live = {};
  for (const Birth& birth : births) {
    if (reachable.contains(birth.object)) rows.at(birth.row).value.live.add(shaped_size(object_at(birth.object)));
  }
}

void watch_survival() {
  record_births(true);
  events::hooks_beginning.listen([] { are_live_counts_final = try_allocating(count_live_objects); });
}

}  // namespace peep::vm
