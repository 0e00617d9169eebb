#include "vm/profile/time.h"

#include <algorithm>
#include <utility>

#include "vm/heap/heap.h"
#include "vm/profile/profiling.h"
#include "vm/threads/environment.h"

namespace peep::vm {
namespace {

constexpr int64_t kLongNativeCallNanos = 5'000;

int64_t sampled_until = 0;
int64_t sampled_collector_nanos = 0;

int64_t collector_nanos() {
  const gc::HeapCounters collections = heap_figures().collections;
  return static_cast<int64_t>(collections.full_nanos + collections.partial_nanos);
}

void add_time(const Place& place, int64_t nanos) {
  TimeSpent& spent = lasting<TimeRows>()[place_id(place)];
  ++spent.samples;
  spent.nanos += nanos;
}

// Takes the collector's share out of the time since the last sample, and charges at most `limit` of the rest.
void sample_up_to(int64_t limit) {
  const int64_t total_collecting = collector_nanos();
  const int64_t collecting = total_collecting - std::exchange(sampled_collector_nanos, total_collecting);
  if (collecting != 0) add_time({.via = kCollector}, collecting);
  sampled_until += collecting;

  Place place = place_of(current_place());
  place.builds_strings = 0;
  if (place.via != kNoMethod) {
    for (const Position position : CallStack(*current_thread)) {
      const MethodId method = method_id(*position.method);
      if (method == kGeneratedCode) continue;
      if (!method_record(method).is_monitored) place.via = method;
      break;
    }
  }
  const int64_t nanos = std::clamp<int64_t>(measured_nanos() - sampled_until, 0, limit);
  add_time(place, nanos);
  sampled_until += nanos;
}

}  // namespace

void watch_time(bool watch) {
  profiling.time_watchers += watch ? 1 : -1;
  resume_timing();
}

void resume_timing() {
  sampled_until = measured_nanos();
  sampled_collector_nanos = collector_nanos();
}

void take_time_sample() { sample_up_to(INT64_MAX); }

// What came before the call is left for the slice's own sample.
void note_native_call(int64_t start_nanos) {
  const int64_t nanos = measured_nanos() - start_nanos;
  if (nanos >= kLongNativeCallNanos && profiling.time_watchers != 0) sample_up_to(nanos);
}

}  // namespace peep::vm
