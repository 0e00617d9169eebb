#include "vm/instruments/counters/jstat_counters.h"

#include <algorithm>
#include <array>

#include "vm/instruments/counters/statistics.h"
#include "vm/jdk/common/management/flags.h"
#include "vm/jdk/common/properties.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

int64_t jstat_start_nanos = 0;

bool uses_perf_data() { return given_switch("UsePerfData", true) && !given_switch("PerfDisableSharedMem", false); }

// Eden is the nursery. The first survivor space is the objects that have survived one partial collection, and the
// second is empty. The old generation is the rest of the heap.
auto jstat_numbers(const stats::Statistics& statistics) {
  using enum stats::HsperfUnit;
  const HeapFigures heap = heap_figures();
  const auto young = static_cast<int64_t>(heap.young_bytes);
  const auto most = static_cast<int64_t>(heap.max_bytes);
  const int64_t eden = statistics.size_allocation;
  const int64_t eden_used = eden - statistics.size_allocation_free;
  const int64_t survivors = young - eden_used;
  const int64_t old = statistics.size_heap - eden - survivors;
  const int64_t old_used = statistics.size_heap - statistics.counters[stats::Tag::heap_free] - young;
  // jstat divides by each capacity.
  const auto capacity = [](int64_t size) { return std::max<int64_t>(size, 1); };
  return std::to_array<stats::HsperfNumber>({
      {"sun.os.hrt.frequency", hertz, kNanosPerSecond},
      {"sun.os.hrt.ticks", ticks, measured_nanos() - jstat_start_nanos},
      {"sun.gc.generation.0.capacity", bytes, eden + survivors},
      {"sun.gc.generation.0.maxCapacity", bytes, most},
      {"sun.gc.generation.0.space.0.capacity", bytes, capacity(eden)},
      {"sun.gc.generation.0.space.0.used", bytes, eden_used},
      {"sun.gc.generation.0.space.1.capacity", bytes, capacity(survivors)},
      {"sun.gc.generation.0.space.1.used", bytes, survivors},
      {"sun.gc.generation.0.space.2.capacity", bytes, capacity(0)},
      {"sun.gc.generation.0.space.2.used", bytes, 0},
      {"sun.gc.generation.1.capacity", bytes, old},
      {"sun.gc.generation.1.maxCapacity", bytes, most},
      {"sun.gc.generation.1.space.0.capacity", bytes, capacity(old)},
      {"sun.gc.generation.1.space.0.used", bytes, old_used},
      {"sun.gc.collector.0.invocations", events, statistics.gc_partial_gcs},
      {"sun.gc.collector.0.time", ticks, static_cast<int64_t>(heap.collections.partial_nanos)},
      {"sun.gc.collector.1.invocations", events, statistics.gc_full_gcs},
      {"sun.gc.collector.1.time", ticks, static_cast<int64_t>(heap.collections.full_nanos)},
      {"sun.gc.collector.2.invocations", events, 0},  // concurrent collections
      {"sun.gc.collector.2.time", ticks, 0},
      {"java.cls.loadedClasses", events, counters.classes_loaded},
      {"java.cls.unloadedClasses", events, counters.classes_unloaded},
      {"java.cls.sharedLoadedClasses", events, 0},
      {"java.cls.sharedUnloadedClasses", events, 0},
  });
}

}  // namespace

std::unique_ptr<stats::HsperfFile> open_jstat_counters(const stats::Statistics& first) {
  if (!uses_perf_data()) return nullptr;
  jstat_start_nanos = measured_nanos();
  const std::string command = options().java_command();
  const std::string arguments = properties::joined_arguments();
  // The first digit says whether jcmd and the like may attach.
  const std::string capabilities = (is_attach_disabled() ? "0" : "1") + std::string(63, '0');
  const stats::HsperfText texts[] = {
      {"sun.rt.javaCommand", command},
      {"java.rt.vmArgs", arguments},
      {"java.rt.vmFlags", ""},
      {"sun.rt.jvmCapabilities", capabilities},
      {"java.property.java.vm.name", "Peep"},
      {"java.property.java.vm.version", PEEP_VERSION},
  };
  return stats::HsperfFile::open(texts, jstat_numbers(first));
}

void post_jstat_counters(stats::HsperfFile& file, const stats::Statistics& statistics) {
  file.post(jstat_numbers(statistics));
}

}  // namespace peep::vm
