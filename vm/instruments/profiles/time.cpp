#include "vm/instruments/profiles/time.h"

#include <algorithm>
#include <array>
#include <optional>
#include <random>
#include <utility>

#include "vm/runtime/events.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/threads/time_slice.h"

namespace peep::vm {
namespace {

// Looks at the stack come unevenly, so a reported sample is a tick of the time that they were charged.
constexpr int64_t kNanosPerSample = 10'000;
constexpr int64_t kLongNativeCallNanos = 5'000;

// The mean number of steps, which are backward branches or calls, between two looks.
constexpr int64_t kFewestStepsPerLook = 8, kMostStepsPerLook = 1500;

// What a thread's sampling carries from one slice to the next.
struct Trail {
  int64_t thread = -1;
  std::optional<PlaceId> last_seen{};
  int64_t steps_in_last_slice = 0;
};
// By serial number. A thread that finds another's here starts afresh.
using Trails = std::array<Trail, 1024>;

Trail& current_trail() {
  const auto serial = static_cast<int64_t>(current_thread->serial);
  Trail& trail = lasting<Trails>()[serial % std::tuple_size_v<Trails>];
  if (trail.thread != serial) trail = {serial};
  return trail;
}

// Every step has the same chance, wherever its slice began, and a short slice gets about one look.
int32_t draw_steps_to_next_look() {
  static std::minstd_rand generator;  // not the seed's, whose sequence the program sees
  const int64_t slice = std::max(current_trail().steps_in_last_slice, steps_in_slice());
  const auto mean = static_cast<double>(std::clamp(slice, kFewestStepsPerLook, kMostStepsPerLook));
  return static_cast<int32_t>(std::exponential_distribution(1 / mean)(generator));
}

// More than the slice's steps since the last look can take, even with cold caches. A longer time went to something
// that has no steps, such as the copy of a large array, and so was not spent where the last look was.
int64_t longest_unseen_nanos() {
  constexpr int64_t kNanosToWake = 100'000, kNanosPerStep = 1000;
  return kNanosToWake + kNanosPerStep * std::min(steps_in_slice(), kMostStepsPerLook);
}

int64_t sampled_until = 0;
int64_t sampled_collector_nanos = 0;

int64_t collector_nanos() {
  const gc::HeapCounters collections = heap_figures().collections;
  return static_cast<int64_t>(collections.full_nanos + collections.partial_nanos);
}

void restart_stopwatch() {
  sampled_until = measured_nanos();
  sampled_collector_nanos = collector_nanos();
}

void add_time(PlaceId place, int64_t nanos) {
  TimeSpent& spent = lasting<TimeRows>()[place];
  static int64_t total_nanos = 0;
  const int64_t ticks_before = total_nanos / kNanosPerSample;
  spent.samples += (total_nanos += nanos) / kNanosPerSample - ticks_before;
  spent.nanos += nanos;
}

// The time since the last charge, once the collector has been charged its share.
int64_t uncharged_nanos() {
  const int64_t total_collecting = collector_nanos();
  const int64_t collecting = total_collecting - std::exchange(sampled_collector_nanos, total_collecting);
  if (collecting != 0) add_time(place_id({.via = kCollector}), collecting);
  sampled_until += collecting;
  return std::max<int64_t>(0, measured_nanos() - sampled_until);
}

void charge_time(PlaceId place, int64_t nanos) {
  add_time(place, nanos);
  sampled_until += nanos;
}

PlaceId running_place() {
  Place place = place_of(current_place());
  // The call that has just blocked the thread took none of this time.
  if (current_thread->state != Thread::State::runnable && place.stack != kNoStack && !place.is_linkage()) {
    place.via = kNoMethod;
  }
  if (place.via != kNoMethod) {
    for (const Position position : CallStack(current_thread->stack)) {
      const MethodId method = method_id(*position.method);
      if (method == kGeneratedCode) continue;
      if (!method_record(method).is_in_focus) place.via = method;
      break;
    }
  }
  return place_id(place);
}

void look_at_stack() {
  const PlaceId here = running_place();
  charge_time(std::exchange(current_trail().last_seen, here).value_or(here), uncharged_nanos());
}

// What came before the call is left for the next charge.
void note_native_call(int64_t start_nanos) {
  const int64_t nanos = measured_nanos() - start_nanos;
  if (nanos < kLongNativeCallNanos) return;
  charge_time(running_place(), std::min(nanos, uncharged_nanos()));
}

class TimeSampler final : public events::Sampler {
 public:
  int32_t steps_to_next_look() override { return draw_steps_to_next_look(); }
  void look() override { look_at_stack(); }
};
TimeSampler time_sampler;

}  // namespace

void watch_time(bool watch) {
  static int watchers = 0;
  if (watch && watchers == 0) lasting<Trails>() = {};
  watchers += watch ? 1 : -1;
  if (watch) restart_stopwatch();
  const bool is_wanted = watchers != 0;
  events::sampler = is_wanted ? &time_sampler : nullptr;
  // What has passed between two slices was no thread's time.
  events::slice_began.listen(restart_stopwatch, is_wanted);
  events::slice_ended.listen(take_time_sample, is_wanted);
  events::native_call_ended.listen(note_native_call, is_wanted);
}

void take_time_sample() {
  Trail& trail = current_trail();
  trail.steps_in_last_slice = steps_in_slice();
  const int64_t nanos = uncharged_nanos();
  charge_time(trail.last_seen && nanos <= longest_unseen_nanos() ? *trail.last_seen : running_place(), nanos);
}

}  // namespace peep::vm
