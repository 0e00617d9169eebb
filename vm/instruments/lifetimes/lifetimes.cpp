#include "vm/instruments/lifetimes/lifetimes.h"

#include <algorithm>
#include <numeric>

#include "gc/fates.h"
#include "gc/mapping.h"
#include "vm/instruments/heap/walk/reachable_set.h"
#include "vm/instruments/lifetimes/deaths.h"
#include "vm/instruments/lifetimes/escapes.h"
#include "vm/instruments/lifetimes/peak.h"
#include "vm/instruments/lifetimes/probe_instructions.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/tuning.h"

namespace peep::vm::lifetimes {
namespace {

// A JIT keeps an object in registers only within one compiled method, which seldom allocates so much meanwhile.
constexpr uint64_t kLongestRemovableLife = kBytesBetweenLooks;

struct Tally {
  std::vector<LifeCounts> rows;
  Peak peak;

  void make_rows() { rows.resize(lasting<AllocationRows>().size()); }

  // Returns its size.
  [[gnu::always_inline]] size_t add(const Life& life, bool is_dead) {
    const size_t bytes = shaped_size(object_at(life.object));
    const uint64_t end = is_dead ? cell_of(life.object).held : now;
    const Flags flags = flags_of(life.object);
    LifeCounts& counts = rows[life.row];
    if (is_dead) {
      ++counts.died;
      counts.age_bytes += end - life.born;
    }
    if ((flags & kRead) == 0) counts.unread.add(bytes);
    if ((flags & (kRoseOnce | kLeftCalls)) == 0) counts.local.add(bytes);
    if ((flags & kPinned) != 0 || end - life.born > kLongestRemovableLife) counts.jit_bytes += bytes;
    peak.add(life.row, life.born - bytes, end, bytes);
    return bytes;
  }
};

// In the heap's own order. It grows in place.
std::span<Life> lives;
size_t old_lives = 0;
bool is_collection_full = false;

void look_if_due() {
  if (now >= next_look) [[unlikely]]
    look_at_frames(lasting<Tally>().peak.next_instant(now));
}

void resume_thread() {
  resume_looks();
  look_if_due();
}

void begin_life(Object* object, size_t bytes, uint32_t row) {
  now += bytes;
  note_origin(object, row);
  lives = {lives.data(), lives.size() + 1};
  lives.back() = {gc::ref_of(object), row, now};
  look_if_due();
}

void follow_lives(const gc::Fates& fates) {
  auto& tally = lasting<Tally>();
  tally.make_rows();
  const auto first = std::ranges::lower_bound(lives, fates.collected().begin, {}, &Life::object);
  const std::span<const Life> collected(first, lives.end());
  settle_deaths(collected, [&](Ref object) { return fates.is_dead(object); });
  const Life* const first_young = lives.data() + old_lives;
  auto kept = first;
  for (const Life& life : collected) {
    const Ref destination = fates.destination(life.object);
    if (destination == Ref::null) {
      tally.add(life, true);
      old_lives -= &life < first_young ? 1 : 0;
      continue;
    }
    // For what only the VM or native code holds, whose letting go is not seen.
    if (is_collection_full) note_held(life.object);
    flags_of(destination) = flags_of(life.object);
    cell_of(destination) = cell_of(life.object);
    *kept++ = {destination, life.row, life.born};
  }
  lives = {lives.begin(), kept};
}

void count_promoted(gc::Collection /*kind*/) {
  const Ref first_young = heap_boundaries().first_young;
  for (; old_lives < lives.size() && lives[old_lives].object < first_young; ++old_lives) {
    lasting<Tally>().rows[lives[old_lives].row].promoted_bytes += shaped_size(object_at(lives[old_lives].object));
  }
}

// With an entry for each word of the heap, from `first`.
template <class Entry>
Entry* reserve_table(Ref first) {
  constexpr size_t kWordsOnSmallPages = 4 * gc::kMiB / gc::kObjectAlignment;
  const gc::Boundaries heap = heap_boundaries();
  const auto offset_of = [&](Ref position) {
    return gc::bytes_between(first, position) / gc::kObjectAlignment * sizeof(Entry);
  };
  auto* memory = new gc::Mapping(gc::Mapping::anywhere(offset_of(heap.reserved_end)));
  memory->prefer_huge_pages_from(offset_of(heap.base) + kWordsOnSmallPages * sizeof(Entry));
  return memory->as<Entry>();
}

}  // namespace

void start() {
  if (!profiling.lifetimes) return;
  all_flags = reserve_table<Flags>(Ref::null);
  all_cells = reserve_table<Cell>(Ref::null);
  lives = {reserve_table<Life>(heap_boundaries().base), 0};
  flags_of(Ref::null) = kRead | kGlobal;
  allocated_in_row.listen(begin_life);
  events::collection_beginning.listen([](gc::Collection kind) { is_collection_full = kind == gc::Collection::full; });
  events::objects_moving.listen(follow_lives);
  events::collection_ended.listen(count_promoted);
  events::overwriting.listen([](Object* object) { note_held(gc::ref_of(object)); });
  events::slice_began.listen(resume_thread);
  events::remounted.listen([](const FrameRange& /*frames*/) { resume_thread(); });
  watch_escapes();
  add_probes();
}

std::vector<LifeCounts> counts_so_far() {
  const ReachableSet reachable;
  settle_deaths(lives, [&](Ref object) { return !reachable.contains(object); });
  Tally tally = lasting<Tally>();
  tally.make_rows();
  std::vector<uint64_t> live_now(tally.rows.size());
  for (const Life& life : lives) {
    const bool is_live = reachable.contains(life.object);
    const size_t bytes = tally.add(life, !is_live);
    if (is_live) live_now[life.row] += bytes;
  }
  const std::vector<uint64_t> earlier = tally.peak.bytes_at_peak(tally.rows.size());
  const bool is_peak_now = std::reduce(live_now.begin(), live_now.end()) > std::reduce(earlier.begin(), earlier.end());
  for (size_t row = 0; row < tally.rows.size(); ++row)
    tally.rows[row].peak_bytes = (is_peak_now ? live_now : earlier)[row];
  return std::move(tally.rows);
}

}  // namespace peep::vm::lifetimes
