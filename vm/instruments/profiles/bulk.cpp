#include "vm/instruments/profiles/bulk.h"

#include "vm/instruments/profiles/site_table.h"
#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

constinit SiteTable bulk_rows;

// An intrinsic is charged as if it had a frame, as it has when it declines.
[[gnu::noinline]] int64_t* find_bulk_row(const Method* intrinsic) {
  const Place& place = place_of(current_place());
  return &lasting<BulkRows>()[intrinsic != nullptr ? place.entering(method_id(*intrinsic)) : place];
}

void note_bulk_work(const Method* intrinsic, uint64_t elements) {
  if (elements == 0) return;
  Thread& thread = *current_thread;
  const PlaceId start = innermost_frame_place(thread);
  const auto detail = static_cast<uint32_t>(thread.stack.is_in_linkage_frame());
  auto* row = bulk_rows.find<int64_t*>(thread.stack.pc, start, detail);
  if (row == nullptr) [[unlikely]] {
    row = bulk_rows.insert(thread.stack.pc, start, detail, find_bulk_row(intrinsic));
  }
  *row += static_cast<int64_t>(elements);
  bulk_elements += static_cast<int64_t>(elements);
}

}  // namespace

void watch_bulk_work() { events::bulk_work.listen(note_bulk_work); }

}  // namespace peep::vm
