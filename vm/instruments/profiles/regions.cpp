#include "vm/instruments/profiles/regions.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "vm/instruments/profiles/bulk.h"
#include "vm/instruments/profiles/bytecodes.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/threads/linkage.h"
#include "vm/runtime/threads/time_slice.h"

namespace peep::vm {
namespace {

constexpr size_t kMaxRegionNames = 100'000, kMaxOpenRegions = 100'000;

const KnownClass region_class{"peep/Region"};
const KnownField<int64_t> region_serial{"peep/Region", "serial"};
const KnownField<Array*> region_counts{"peep/Region", "counts", "[J"};

void add_counts(RegionCounts& sum, const RegionCounts& more, int64_t sign = 1) {
  for (size_t i = 0; i < sum.size(); ++i) sum[i] += sign * more[i];
}

struct Reading {
  RegionCounts own{}, linkage{};
};

// What a thread has done since it last had no region open.
struct ThreadMeter {
  std::vector<RegionCounts> by_linkage_depth;
  std::unordered_map<uint32_t, uint32_t> open_by_name;

  // A region that was opened inside a static initialiser counts that initialiser's work as its own.
  Reading read(size_t own_depth) const {
    Reading reading;
    for (size_t depth = 0; depth < by_linkage_depth.size(); ++depth) {
      add_counts(depth <= own_depth ? reading.own : reading.linkage, by_linkage_depth[depth]);
    }
    return reading;
  }
};

struct OpenRegion {
  uint64_t thread;
  uint32_t name;
  size_t linkage_depth;
  bool is_outermost;  // of its name in its thread; the others are part of it already
  Reading start{};
};

// Both are by serial number.
using ThreadMeters = std::unordered_map<uint64_t, ThreadMeter>;
using OpenRegions = std::map<uint64_t, OpenRegion>;

RegionCounts settled_counts;

RegionCounts counts_now() {
  const HeapFigures heap = heap_figures();
  return {static_cast<int64_t>(heap.objects_allocated),
          static_cast<int64_t>(heap.bytes_allocated),
          counters.throws,
          branches_taken(),
          counters.contended_entries,
          executed_bytecodes,
          bulk_elements};
}

// An unmounted thread has given that back.
int64_t counted_ahead_by(uint64_t serial) {
  if (!profiling.bytecodes) return 0;
  if (serial == current_actor().serial) return bytecodes_counted_ahead(frames_of(current_actor()));
  for (const Thread* thread : live_threads()) {
    if (serial == thread->serial) return bytecodes_counted_ahead(frames_of(*thread));
    if (serial == thread->actor->serial) return bytecodes_counted_ahead(frames_of(*thread->actor));
  }
  return 0;
}

// Without the jobs of a virtual thread's carrier.
size_t linkage_depth() {
  const Stack& stack = current_thread->stack;
  if (stack.linkage_frames.empty() || !current_actor().is_virtual) return stack.linkage_frames.size();
  const size_t floor = stack.index_of(frames_of(current_actor()).floor);
  return stack.linkage_frames.end() - std::ranges::upper_bound(stack.linkage_frames, floor);
}

void settle_before_acting_as(Actor& /*next*/) { settle_regions(); }

Reading since_start(const OpenRegion& region) {
  settle_regions();
  Reading reading = lasting<ThreadMeters>()[region.thread].read(region.linkage_depth);
  reading.own[kRegionBytecodes] -= counted_ahead_by(region.thread);
  add_counts(reading.own, region.start.own, -1);
  add_counts(reading.linkage, region.start.linkage, -1);
  return reading;
}

void listen_while_open() {
  const bool is_any_open = !lasting<OpenRegions>().empty();
  is_total_kept = is_any_open;
  events::slice_ended.listen(settle_regions, is_any_open);
  events::linkage_changing.listen(settle_regions, is_any_open);
  events::actor_changing.listen(settle_before_acting_as, is_any_open);
}

void add_entry(RegionsByName& regions, const OpenRegion& region, const Reading& reading) {
  RegionTotals& totals = regions.at(region.name).value;
  ++totals.entries;
  if (!region.is_outermost) return;
  add_counts(totals.own, reading.own);
  add_counts(totals.linkage, reading.linkage);
}

void close_region(OpenRegions::iterator entry, const Reading& reading) {
  const OpenRegion& region = entry->second;
  add_entry(lasting<RegionsByName>(), region, reading);
  auto& open_by_name = lasting<ThreadMeters>()[region.thread].open_by_name;
  if (--open_by_name[region.name] == 0) open_by_name.erase(region.name);
  if (open_by_name.empty()) lasting<ThreadMeters>().erase(region.thread);
  lasting<OpenRegions>().erase(entry);
  listen_while_open();
}

// Its own objects count as linkage in any region around it.
Object* new_region_object() {
  const Linkage linkage;
  const Handle counts(new_array(Type::j, 2 * kRegionCountNames.size()));
  Object* region = new_object(*region_class);
  region->set(region_counts, counts.array());
  return region;
}

Object* begin_region(Object* name_string) {
  static uint64_t last_serial = 0;
  const std::string name = string_text(non_null(name_string));
  auto& names = lasting<RegionsByName>();
  if (names.size() >= kMaxRegionNames && !names.contains(name)) {
    raise(errors::kIllegalState, "more than " + std::to_string(kMaxRegionNames) + " names of regions");
  }
  if (lasting<OpenRegions>().size() >= kMaxOpenRegions) {
    raise(errors::kIllegalState, "more than " + std::to_string(kMaxOpenRegions) + " regions are open");
  }
  Object* object = new_region_object();
  const Actor& thread = current_actor();
  object->set(region_serial, static_cast<int64_t>(++last_serial));

  settle_regions();
  const uint32_t number = names.number_of(name);
  const bool is_outermost = ++lasting<ThreadMeters>()[thread.serial].open_by_name[number] == 1;
  OpenRegion region{thread.serial, number, linkage_depth(), is_outermost};
  region.start = since_start(region);
  lasting<OpenRegions>().emplace(last_serial, region);
  listen_while_open();
  return object;
}

void update_region(Object* object, bool close) {
  const auto entry = lasting<OpenRegions>().find(object->get(region_serial));
  if (entry == lasting<OpenRegions>().end()) return;
  const Reading reading = since_start(entry->second);
  std::ranges::copy(reading.linkage, std::ranges::copy(reading.own, object->get(region_counts)->data<int64_t>()).out);
  if (close) close_region(entry, reading);
}

bool counts_bytecodes() { return profiling.bytecodes; }

constexpr BuiltinMethod kRegionMethods[] = {builtin<begin_region>("begin"), builtin<update_region>("update"),
                                            builtin<counts_bytecodes>("countsBytecodes")};
const BuiltinClass kRegion("peep/Region", kRegionMethods);

}  // namespace

void settle_regions() {
  const RegionCounts now = counts_now();
  const RegionCounts before = std::exchange(settled_counts, now);
  const auto meter = lasting<ThreadMeters>().find(current_actor().serial);
  if (meter == lasting<ThreadMeters>().end()) return;
  std::vector<RegionCounts>& by_depth = meter->second.by_linkage_depth;
  const size_t depth = linkage_depth();
  if (depth >= by_depth.size()) by_depth.resize(depth + 1);
  add_counts(by_depth[depth], now);
  add_counts(by_depth[depth], before, -1);
}

RegionsByName regions_so_far() {
  RegionsByName regions = lasting<RegionsByName>();
  for (const auto& [serial, region] : lasting<OpenRegions>()) add_entry(regions, region, since_start(region));
  return regions;
}

}  // namespace peep::vm
