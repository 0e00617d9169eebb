#include "stats/counters/statistics.h"

#include <sys/resource.h>

#include <algorithm>

namespace peep::stats {

CpuTime CpuTime::of_this_process() {
  const auto nanos = [](timeval time) { return (time.tv_sec * 1'000'000 + time.tv_usec) * 1000; };
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return {nanos(usage.ru_utime), nanos(usage.ru_stime)};
}

void charge_cpu_time(Statistics& statistics, CpuTime used, bool to_collector) {
  const auto charge = [&](int64_t total, int64_t& collector, int64_t& rest) {
    (to_collector ? collector : rest) += std::max<int64_t>(0, total - collector - rest);
  };
  charge(used.user, statistics.time_gc_user, statistics.time_non_gc_user);
  charge(used.system, statistics.time_gc_system, statistics.time_non_gc_system);
}

}  // namespace peep::stats
