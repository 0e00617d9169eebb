// The natives of com.sun.squawk.VM.Stats.
#include <algorithm>

#include "vm/instruments/counters/sample.h"
#include "vm/instruments/heap/census/heap_stats.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/counters.h"

namespace peep::vm {
namespace {

constexpr std::string_view kMeasuredTimes = "measured times";

int64_t read(int32_t tag) {
  if (static_cast<uint32_t>(tag) >= stats::kTagCount) raise(errors::kIllegalArgument, "no such tag");
  if (tag < static_cast<int32_t>(stats::Tag::first_count_stat)) events::outside_influence(kMeasuredTimes);
  return take_sample().values[tag];
}

void read_all(Array* values) {
  if (static_cast<size_t>(non_null(values)->length) < stats::kTagCount) raise(errors::kArrayIndex);
  events::outside_influence(kMeasuredTimes);
  std::ranges::copy(take_sample().values, values->data<int64_t>());
}

void print_heap(Object* start, bool instances) { print_heap_stats({.start = start, .instances = instances}); }

constexpr BuiltinMethod kMethods[] = {builtin<read>("read"), builtin<read_all>("readAll"),
                                      builtin<print_heap>("printHeap")};
const BuiltinClass kStats("com/sun/squawk/VM$Stats", kMethods);

}  // namespace
}  // namespace peep::vm
