#include "vm/instruments/heap/mm/code_ages.h"

#include "vm/instruments/heap/census/ranking.h"
#include "vm/instruments/heap/mm/footprint.h"
#include "vm/instruments/heap/walk/unmounted.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

// Bounds what a collection spends here.
constexpr size_t kCallsSightedPerCollection = 16;

struct Sighting {
  uint32_t identity = 0;  // ids are reused after unloading, but a method's selector is not
  uint64_t activity = 0;  // at the last look
  int64_t nanos = 0;
};

std::vector<Sighting> sightings;  // by class id
int64_t last_look_nanos = measured_nanos();

Sighting& sighting_of(const Class& cls) {
  if (cls.id >= sightings.size()) sightings.resize(class_id_limit());
  const uint32_t identity = cls.methods.empty() ? 0 : cls.methods.front().selector;
  if (sightings[cls.id].identity != identity) sightings[cls.id] = {.identity = identity};
  return sightings[cls.id];
}

void sight_stack(const Stack& stack, size_t calls, int64_t now) {
  for (const Position position : CallStack(stack)) {
    sighting_of(*position.method->owner).nanos = now;
    if (--calls == 0) return;
  }
}

void sight_running_stack(const gc::Fates& /*fates*/) {
  if (current_thread != nullptr) sight_stack(current_thread->stack, kCallsSightedPerCollection, measured_nanos());
}

CodeAge count_methods(Class& cls) {
  CodeAge age{};
  age.cls = &cls;
  for (const Method& method : cls.methods) {
    if (method.code() == nullptr) continue;
    ++age.translated_methods;
    if (method.code()->previous != nullptr) ++age.optimised_methods;
    age.calls += engine::calls_while_warming(method);
  }
  return age;
}

// Grows with each translation and each counted call.
uint64_t activity_of(const Class& cls) {
  uint64_t activity = code_bytes(cls);
  for (const Method& method : cls.methods) activity += engine::calls_while_warming(method);
  return activity;
}

// Classes that are not on a stack come first; among them those with no optimised code, whose ages can be trusted; then
// the oldest; then the least called.
uint64_t coldness(const CodeAge& age) {
  constexpr uint64_t kMostCalls = (1U << 20) - 1;
  return uint64_t{!age.is_on_a_stack} << 63 | uint64_t{age.optimised_methods == 0} << 62 | age.age_millis << 20 |
         (kMostCalls - std::min(age.calls, kMostCalls));
}

}  // namespace

std::vector<CodeAge> code_ages() {
  const int64_t now = measured_nanos();
  for (const Thread* thread : live_threads()) sight_stack(thread->stack, SIZE_MAX, now);
  for_each_unmounted_stack([&](const Stack& stack, size_t /*count*/) { sight_stack(stack, SIZE_MAX, now); });

  std::vector<CodeAge> by_id(class_id_limit());
  std::vector<Ranked> ranking;
  for_each_class([&](Class& cls) {
    CodeAge& age = by_id[cls.id] = count_methods(cls);
    if (age.translated_methods == 0) return;
    Sighting& sighting = sighting_of(cls);
    const uint64_t activity = activity_of(cls);
    if (activity != sighting.activity) sighting.nanos = std::max(sighting.nanos, last_look_nanos);
    sighting.activity = activity;
    age.age_millis = (now - sighting.nanos) / kNanosPerMilli;
    age.is_on_a_stack = sighting.nanos == now;
    ranking.push_back({coldness(age), cls.id});
  });
  last_look_nanos = now;

  sort_by_weight(ranking);
  std::vector<CodeAge> ages(ranking.size());
  for (size_t i = 0; i < ages.size(); ++i) ages[i] = by_id[ranking[i].index];
  return ages;
}

void note_code_dropped(const Class& cls) { sighting_of(cls).activity = activity_of(cls); }

void watch_code_ages() { events::objects_moving.listen(sight_running_stack); }

}  // namespace peep::vm
