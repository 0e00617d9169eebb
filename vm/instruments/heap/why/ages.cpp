#include "vm/instruments/heap/why/ages.h"

#include <algorithm>

#include "gc/fates.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm {
namespace {

// The objects that were allocated between two collections. They lie from the end of the epoch before.
struct Epoch {
  gc::Ref end;
  uint64_t first, last;  // how many collections there had been at its start, and just before its end
  int64_t start_nanos, end_nanos;
};

constexpr size_t kMaxEpochs = 128;

Epoch epochs[kMaxEpochs];  // oldest first
size_t epoch_count = 0;
uint64_t collections_seen = 0;
int64_t open_epoch_start = measured_nanos();

// Joins the two neighbours whose ages differ by the smallest share.
void join_closest_epochs() {
  const auto spread = [](const Epoch* older) {
    return static_cast<float>(older[1].last - older->first) / static_cast<float>(collections_seen - older[1].last);
  };
  Epoch* closest = epochs;
  for (Epoch* older = epochs; older + 1 < epochs + epoch_count; ++older) {
    if (spread(older) < spread(closest)) closest = older;
  }
  closest[1].first = closest->first;
  closest[1].start_nanos = closest->start_nanos;
  std::copy(closest + 1, epochs + epoch_count--, closest);
}

// Moves each boundary as the collection will, and drops the epochs that it empties.
void move_epochs(const gc::Fates& fates) {
  Epoch* const end = epochs + epoch_count;
  Epoch* kept = std::partition_point(epochs, end, [&](const Epoch& old) { return old.end <= fates.collected().begin; });
  gc::Ref reached = kept == epochs ? gc::Ref::null : kept[-1].end;
  const auto is_emptied = [&](const Epoch& epoch) { return fates.boundary_destination(epoch.end) == reached; };
  for (Epoch* epoch = kept; epoch != end; ++epoch) {
    // Each question scans the dead objects that follow, so a run of empty epochs is crossed in few steps.
    if (is_emptied(*epoch)) epoch = std::partition_point(epoch + 1, end, is_emptied);
    if (epoch == end) break;
    reached = epoch->end = fates.boundary_destination(epoch->end);
    *kept++ = *epoch;
  }
  epoch_count = kept - epochs;
}

void age_objects(const gc::Fates& fates) {
  const int64_t now = measured_nanos();
  if (epoch_count == kMaxEpochs) join_closest_epochs();
  const gc::Range collected = fates.collected();
  if (epoch_count == 0 || epochs[epoch_count - 1].end != collected.end) {
    epochs[epoch_count++] = {collected.end, collections_seen, collections_seen, open_epoch_start, now};
  }
  move_epochs(fates);
  ++collections_seen;
  open_epoch_start = now;
}

}  // namespace

void watch_ages() { events::objects_moving.listen(age_objects); }

Age age_of(gc::Ref object) {
  const int64_t now = measured_nanos();
  const Epoch* epoch =
      std::partition_point(epochs, epochs + epoch_count, [&](const Epoch& older) { return older.end <= object; });
  if (epoch == epochs + epoch_count) return {0, 0, 0, now - open_epoch_start};
  return {collections_seen - epoch->last, collections_seen - epoch->first, now - epoch->end_nanos,
          now - epoch->start_nanos};
}

}  // namespace peep::vm
