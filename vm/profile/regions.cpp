#include "vm/profile/regions.h"

#include <algorithm>
#include <map>
#include <utility>

#include "vm/calls/builtin.h"
#include "vm/calls/engine.h"
#include "vm/classes/known.h"
#include "vm/heap/heap.h"
#include "vm/heap/strings.h"
#include "vm/inspect/counters.h"
#include "vm/profile/bytecodes.h"
#include "vm/profile/linking.h"
#include "vm/profile/profiling.h"

namespace peep::vm {
namespace {

constexpr size_t kMaxRegionNames = 100'000, kMaxOpenRegions = 100'000;

constinit KnownClass region_class{"peep/Region"};
constinit KnownField<int64_t> region_thread{"peep/Region", "thread"};
constinit KnownField<int64_t> region_serial{"peep/Region", "serial"};
constinit KnownField<Array*> region_counts{"peep/Region", "counts"};

struct OpenRegion {
  uint32_t name;
  size_t linking_depth;
  bool is_outermost;  // of its name in its thread; the others are part of it already
  RegionCounts own{}, linkage{};
};
// By the thread's serial and the region's.
using OpenRegions = std::map<std::pair<uint64_t, uint64_t>, OpenRegion>;

RegionCounts settled_counts;

RegionCounts counts_now() {
  const HeapFigures heap = heap_figures();
  return {static_cast<int64_t>(heap.objects_allocated),
          static_cast<int64_t>(heap.bytes_allocated),
          counters.throws,
          counters.branches_granted - allowance.branches,
          counters.contended_entries,
          executed_bytecodes};
}

template <class Visit>
void for_each_own_region(Visit visit) {
  auto& open = lasting<OpenRegions>();
  const uint64_t thread = current_thread->serial;
  for (auto at = open.lower_bound({thread, 0}); at != open.end() && at->first.first == thread; ++at) visit(at->second);
}

int64_t counted_ahead_by(uint64_t thread_serial) {
  if (!profiling.bytecodes) return 0;
  if (thread_serial == current_thread->serial) return bytecodes_counted_ahead(*current_thread);
  const auto thread = std::ranges::find(live_threads(), thread_serial, &Thread::serial);
  return thread != live_threads().end() ? bytecodes_counted_ahead(**thread) : 0;
}

OpenRegion up_to_now(const OpenRegions::value_type& entry) {
  settle_regions();
  OpenRegion region = entry.second;
  region.own[kRegionBytecodes] -= counted_ahead_by(entry.first.first);
  return region;
}

void close_region(OpenRegions::iterator entry) {
  const OpenRegion region = up_to_now(*entry);
  RegionTotals& totals = lasting<RegionsByName>().at(region.name).value;
  ++totals.entries;
  for (size_t i = 0; region.is_outermost && i < region.own.size(); ++i) {
    totals.own[i] += region.own[i];
    totals.linkage[i] += region.linkage[i];
  }
  lasting<OpenRegions>().erase(entry);
  --profiling.open_regions;
}

// Its own objects count as linkage in any region around it.
Object* new_region_object() {
  const Linking linking;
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
    raise("java/lang/IllegalStateException", "more than " + std::to_string(kMaxRegionNames) + " names of regions");
  }
  if (profiling.open_regions >= kMaxOpenRegions) {
    raise("java/lang/IllegalStateException", "more than " + std::to_string(kMaxOpenRegions) + " regions are open");
  }
  Object* object = new_region_object();
  const Thread& thread = *current_thread;
  object->set(region_thread, static_cast<int64_t>(thread.serial));
  object->set(region_serial, static_cast<int64_t>(++last_serial));

  settle_regions();
  OpenRegion region{names.number_of(name), thread.linking_frames.size(), true};
  for_each_own_region([&](const OpenRegion& other) { region.is_outermost &= other.name != region.name; });
  region.own[kRegionBytecodes] = counted_ahead_by(thread.serial);
  lasting<OpenRegions>().emplace(std::pair(thread.serial, last_serial), region);
  ++profiling.open_regions;
  return object;
}

void update_region(Object* object, bool close) {
  const auto entry = lasting<OpenRegions>().find({object->get(region_thread), object->get(region_serial)});
  if (entry == lasting<OpenRegions>().end()) return;
  const OpenRegion region = up_to_now(*entry);
  std::ranges::copy(region.linkage, std::ranges::copy(region.own, object->get(region_counts)->data<int64_t>()).out);
  if (close) close_region(entry);
}

bool counts_bytecodes() { return profiling.bytecodes; }

constexpr BuiltinMethod kRegionMethods[] = {builtin<begin_region>("begin"), builtin<update_region>("update"),
                                            builtin<counts_bytecodes>("countsBytecodes")};
const BuiltinClass kRegion("peep/Region", kRegionMethods);

}  // namespace

void settle_regions() {
  const RegionCounts now = counts_now();
  const RegionCounts before = std::exchange(settled_counts, now);
  for_each_own_region([&](OpenRegion& region) {
    RegionCounts& counts = current_thread->linking_frames.size() > region.linking_depth ? region.linkage : region.own;
    for (size_t i = 0; i < counts.size(); ++i) counts[i] += now[i] - before[i];
  });
}

void finish_regions() {
  while (profiling.open_regions != 0) close_region(lasting<OpenRegions>().begin());
}

}  // namespace peep::vm
