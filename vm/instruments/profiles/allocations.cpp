#include "vm/instruments/profiles/allocations.h"

#include "vm/instruments/profiles/births.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/profiles/site_table.h"
#include "vm/instruments/profiles/string_allocations.h"
#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

constinit SiteTable allocation_rows;

[[gnu::noinline]] AllocationCounts* find_allocation_row(const Class& cls) {
  auto& rows = lasting<AllocationRows>();
  const uint32_t number = rows.number_of({current_place(), name_id(stable_name(cls)), is_area_in_focus("young")});
  rows.at(number).value.number = number;
  return &rows.at(number).value;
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
  if (are_births_recorded) births.push_back({gc::ref_of(object), row->number});
  allocated_in_row(object, bytes, row->number);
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

}  // namespace peep::vm
