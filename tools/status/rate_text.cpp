#include "tools/status/rate_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "stats/plumbing/numbers.h"
#include "stats/plumbing/text.h"
#include "tools/status/vm_text.h"

namespace peep::tools {
namespace {

using stats::format_memory_size;
using stats::Snapshot;
using stats::Tag;

constexpr Tag kGrowingCounters[] = {
    Tag::partial_gc_count,        Tag::full_gc_count,     Tag::bytes_total_allocated, Tag::bytes_total_freed,
    Tag::objects_total_allocated, Tag::threads_allocated, Tag::thread_switch_count,   Tag::contended_monitor_count,
    Tag::monitors_allocated,      Tag::stacks_allocated,  Tag::throw_count,           Tag::branch_count};

constexpr const char* kRateColumns = "{:>9} {:>6} {:>6} {:>6} {:>9} {:>9} {:>11} {:>8} {:>6} {:>7} {:>7}\n";

class Interval {
 public:
  Interval(const Snapshot& earlier, const Snapshot& later) : earlier_(earlier), later_(later) {}

  double per_second(Tag tag) const { return change(tag) * 1000 / millis(); }

  // A collection is counted when it ends, so its time can exceed the interval's. The shares still add up to 100.
  double gc_percent() const { return 100 * change(Tag::gc_time) / accounted_millis(); }
  double idle_percent() const { return 100 * change(Tag::wait_time) / accounted_millis(); }
  double user_percent() const { return std::max(0.0, 100 - gc_percent() - idle_percent()); }

  double cpu_percent() const { return static_cast<double>(cpu_nanos(later_) - cpu_nanos(earlier_)) / 1e4 / millis(); }

 private:
  static int64_t cpu_nanos(const Snapshot& at) {
    return at.time_gc_user + at.time_gc_system + at.time_non_gc_user + at.time_non_gc_system;
  }

  double change(Tag tag) const { return std::max<int64_t>(0, later_.counters[tag] - earlier_.counters[tag]); }
  double millis() const { return std::max(change(Tag::wall_time), 1.0); }
  double accounted_millis() const { return std::max(millis(), change(Tag::gc_time) + change(Tag::wait_time)); }

  const Snapshot& earlier_;
  const Snapshot& later_;
};

std::string format_counter_rates(const Interval& interval, const Snapshot& later) {
  constexpr const char* kRow = "{:<24} {:>15} {:>15}\n";
  std::string text = fmt::format(kRow, "", "total", "per second");
  for (const Tag tag : kGrowingCounters) {
    const stats::Counter& counter = stats::kCounters[static_cast<size_t>(tag)];
    const double rate = interval.per_second(tag);
    text += counter.unit == stats::Unit::bytes
                ? fmt::format(kRow, counter.name, format_memory_size(later.counters[tag]), format_memory_size(rate))
                : fmt::format(kRow, counter.name, later.counters[tag], fmt::format("{:.1f}", rate));
  }
  return text;
}

}  // namespace

std::string format_rate_screen(const Snapshot& earlier, const Snapshot& later) {
  const Interval interval(earlier, later);
  const auto size = format_memory_size;
  std::string text = fmt::format("Process {}, up {}: {}\n\n", later.pid, format_uptime(later),
                                 stats::escape_for_terminal(later.command));
  text += fmt::format("Time      {:.1f}% user, {:.1f}% GC, {:.1f}% idle; {:.0f}% of a CPU\n", interval.user_percent(),
                      interval.gc_percent(), interval.idle_percent(), interval.cpu_percent());
  text += fmt::format("Heap      {} used of {}; {} free after the last GC\n", size(used_heap(later)),
                      size(later.size_heap), size(later.size_heap_free_last_gc));
  text += fmt::format("Nursery   {} free of {}\n", size(later.size_allocation_free), size(later.size_allocation));
  text += fmt::format("Pauses    last {} ms; longest partial {} ms, full {} ms\n", later.counters[Tag::last_gc_time],
                      later.counters[Tag::max_partgc_time], later.counters[Tag::max_fullgc_time]);
  text += fmt::format("Threads   {}: {} runnable, {} in I/O, {} blocked, {} waiting, {} for a signal\n",
                      later.threads_total, later.threads_in_ml, later.threads_wait_io, later.threads_wait_mutex,
                      later.threads_wait_cond_var, later.threads_wait_signal);
  text += fmt::format("Counters  {}\n\n", fmt::join(later.user_counters, " "));
  return text + format_counter_rates(interval, later);
}

std::string format_rate_heading() {
  return fmt::format(kRateColumns, "SECONDS", "USER%", "GC%", "IDLE%", "USED_KIB", "HEAP_KIB", "ALLOC_KIB/S", "PARTIAL",
                     "FULL", "THREADS", "RUNNING");
}

std::string format_rate_line(const Snapshot& earlier, const Snapshot& later) {
  const Interval interval(earlier, later);
  const auto decimal = [](double value) { return fmt::format("{:.1f}", value); };
  return fmt::format(kRateColumns,
                     decimal(static_cast<double>(later.counters[Tag::wall_time] - later.start_time_ms) / 1000),
                     decimal(interval.user_percent()), decimal(interval.gc_percent()), decimal(interval.idle_percent()),
                     used_heap(later) / 1024, later.size_heap / 1024,
                     static_cast<int64_t>(interval.per_second(Tag::bytes_total_allocated) / 1024), later.gc_partial_gcs,
                     later.gc_full_gcs, later.threads_total, later.threads_in_ml);
}

Snapshot snapshot_at_start(const Snapshot& snapshot) {
  Snapshot start;
  start.counters[Tag::wall_time] = snapshot.start_time_ms;
  return start;
}

}  // namespace peep::tools
