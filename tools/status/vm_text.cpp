#include "tools/status/vm_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "stats/counters/sample_text.h"
#include "stats/plumbing/json_writer.h"
#include "stats/plumbing/numbers.h"
#include "stats/plumbing/text.h"

namespace peep::tools {

using stats::format_memory_size;

std::string format_vm_list(std::span<const stats::Snapshot> vms) {
  constexpr const char* kRow = "{:>7}  {:>9}  {:>10}  {:>10}  {:>7}  {:>7}  {}\n";
  std::string text = fmt::format(kRow, "PID", "UPTIME", "USED", "HEAP", "GCS", "THREADS", "COMMAND");
  for (const stats::Snapshot& vm : vms) {
    text += fmt::format(kRow, vm.pid, format_uptime(vm), format_memory_size(used_heap(vm)),
                        format_memory_size(vm.size_heap), vm.gc_full_gcs + vm.gc_partial_gcs, vm.threads_total,
                        stats::escape_for_terminal(vm.command));
  }
  return text;
}

std::string format_vm_list_json(std::span<const stats::Snapshot> vms) {
  std::string text;
  stats::JsonWriter json(text);
  json.begin_array({.comma = ",\n "});
  for (const stats::Snapshot& vm : vms) json.value(stats::JsonValue::verbatim(stats::snapshot_json(vm)));
  json.end();
  return text + "\n";
}

std::string format_snapshot(const stats::Snapshot& snapshot) {
  std::string text = fmt::format("Process {}, up {}: {}\n\n", snapshot.pid, format_uptime(snapshot),
                                 stats::escape_for_terminal(snapshot.command));
  for (const stats::Statistic& statistic : stats::kStatistics) {
    const int64_t value = snapshot.*statistic.member;
    if (statistic.measure == stats::Measure::nanoseconds) {
      text += fmt::format("{:<24} {:>15.3f} s\n", statistic.name, static_cast<double>(value) / 1e9);
    } else {
      text += stats::format_row(statistic.name, value,
                                statistic.measure == stats::Measure::bytes ? stats::Unit::bytes : stats::Unit::count);
    }
  }
  text += fmt::format("{:<24} {:>15}\n\n", "userCounters", fmt::to_string(fmt::join(snapshot.user_counters, " ")));
  return text + stats::format_table(snapshot.counters);
}

std::string format_uptime(const stats::Snapshot& snapshot) {
  const int64_t seconds =
      std::max<int64_t>(0, snapshot.counters[stats::Tag::wall_time] - snapshot.start_time_ms) / 1000;
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace peep::tools
