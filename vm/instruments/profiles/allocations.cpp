#include "vm/instruments/profiles/allocations.h"

#include <algorithm>
#include <vector>

#include "gc/fates.h"
#include "vm/instruments/profiles/allocation_trace.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/instruments/profiles/site_table.h"
#include "vm/instruments/profiles/string_allocations.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/objects/shape.h"
#include "vm/runtime/process/check.h"

namespace peep::vm {
namespace {

struct Birth {
  Ref object;
  uint32_t row;
};

constinit SiteTable allocation_rows;
// Of every object in the heap, under the profile. They are in the heap's own order, and slide down with it.
std::vector<Birth> births;
size_t births_that_survived = 0;
bool is_counting_live = false;

[[gnu::noinline]] AllocationCounts* find_allocation_row(const Class& cls) {
  auto& rows = lasting<AllocationRows>();
  const uint32_t number = rows.number_of({current_place(), name_id(stable_name(cls)), is_area_in_focus("young")});
  rows.at(number).value.number = number;
  return &rows.at(number).value;
}

void follow_births(const gc::Fates& fates) {
  auto& rows = lasting<AllocationRows>();
  const Birth* const first_new = births.data() + births_that_survived;
  const auto collected = std::ranges::lower_bound(births, fates.collected().begin, {}, &Birth::object);
  auto kept = collected;
  for (const Birth& birth : std::span(collected, births.end())) {
    const Ref destination = fates.destination(birth.object);
    if (destination == Ref::null) continue;
    if (is_counting_live || &birth >= first_new) {
      AllocationCounts& counts = rows.at(birth.row).value;
      (is_counting_live ? counts.live : counts.survived).add(shaped_size(object_at(birth.object)));
    }
    *kept++ = {destination, birth.row};
  }
  births.erase(kept, births.end());
  births_that_survived = births.size();
}

void note_allocation(Object* object, size_t bytes) {
  static_assert(kMaxClasses <= 1U << 31);
  Thread& thread = *current_thread;
  const PlaceId start = innermost_frame_place(thread);
  const uint32_t detail = object->class_id | (thread.stack.is_in_linkage_frame() ? 1U << 31 : 0);
  auto* row = allocation_rows.find<AllocationCounts*>(thread.stack.pc, start, detail);
  if (row == nullptr) [[unlikely]] {
    row = allocation_rows.insert(thread.stack.pc, start, detail, find_allocation_row(object->cls()));
  }
  row->allocated.add(bytes);
  if (profiling.allocations) births.push_back({gc::ref_of(object), row->number});
  if (is_tracing) [[unlikely]] {
    trace_allocation(object, bytes, row->number);
  }
  if (is_watching_strings) [[unlikely]] {
    note_for_strings(object, lasting<AllocationRows>().at(row->number).key);
  }
}

}  // namespace

void watch_allocations(bool watch) {
  static int watchers = 0;
  watchers += watch ? 1 : -1;
  events::allocated.listen(note_allocation, watchers != 0);
}

void watch_lives() {
  watch_allocations(true);
  events::objects_moving.listen(follow_births);
}

void count_live_objects() {
  is_counting_live = true;
  const CollectionOnPurpose collection;
  collect(gc::Collection::full);
  is_counting_live = false;
}

}  // namespace peep::vm
