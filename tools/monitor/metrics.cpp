#include "tools/monitor/metrics.h"

#include <fmt/format.h>

#include <utility>
#include <vector>

namespace peep::monitor {
namespace {

// Each series is its labels, with their braces, and its value.
using Series = std::vector<std::pair<std::string, std::string>>;

std::string whole(int64_t value) { return std::to_string(value); }
std::string from_millis(int64_t millis) { return fmt::to_string(static_cast<double>(millis) / 1e3); }
std::string from_nanos(int64_t nanos) { return fmt::to_string(static_cast<double>(nanos) / 1e9); }

Series by_kind(std::string partial, std::string full) {
  return {{R"({kind="partial"})", std::move(partial)}, {R"({kind="full"})", std::move(full)}};
}

struct Exposition {
  // By Prometheus's convention the counters, and only they, end in _total.
  void add(std::string_view name, std::string_view help, const Series& series) {
    const char* type = name.ends_with("_total") ? "counter" : "gauge";
    text += fmt::format("# HELP peep_{0} {1}\n# TYPE peep_{0} {2}\n", name, help, type);
    for (const auto& [labels, value] : series) text += fmt::format("peep_{}{} {}\n", name, labels, value);
  }
  void add_one(std::string_view name, std::string_view help, std::string value) {
    add(name, help, {{"", std::move(value)}});
  }

  std::string text;
};

void add_time(Exposition& out, const stats::Snapshot& vm) {
  out.add_one("start_time_seconds", "When the VM started, since the epoch.", from_millis(vm.start_time_ms));
  out.add_one("idle_seconds_total", "Time in which no thread could run.",
              from_millis(vm.counters[stats::Tag::wait_time]));
  out.add("cpu_seconds_total", "CPU time inside and outside collections.",
          {{R"({phase="gc",mode="user"})", from_nanos(vm.time_gc_user)},
           {R"({phase="gc",mode="system"})", from_nanos(vm.time_gc_system)},
           {R"({phase="mutator",mode="user"})", from_nanos(vm.time_non_gc_user)},
           {R"({phase="mutator",mode="system"})", from_nanos(vm.time_non_gc_system)}});
}

void add_memory(Exposition& out, const stats::Snapshot& vm) {
  using enum stats::Tag;
  const stats::Sample& counters = vm.counters;
  out.add("gc_collections_total", "Collections.",
          by_kind(whole(counters[partial_gc_count]), whole(counters[full_gc_count])));
  out.add("gc_seconds_total", "Time in collections.",
          by_kind(from_millis(counters[partial_gc_time]), from_millis(counters[full_gc_time])));
  out.add("gc_longest_pause_seconds", "The longest collection.",
          by_kind(from_millis(counters[max_partgc_time]), from_millis(counters[max_fullgc_time])));
  out.add_one("gc_last_pause_seconds", "The latest collection.", from_millis(counters[last_gc_time]));
  out.add_one("gc_last_freed_bytes", "Freed by the latest collection.", whole(counters[bytes_last_freed]));
  out.add_one("freed_bytes_total", "Freed by collections.", whole(counters[bytes_total_freed]));
  out.add_one("allocated_bytes_total", "Allocated, with headers and padding.", whole(counters[bytes_total_allocated]));
  out.add_one("allocated_objects_total", "Objects and arrays allocated.", whole(counters[objects_total_allocated]));
  out.add_one("heap_size_bytes", "The size of the heap.", whole(counters[heap_total]));
  out.add_one("heap_free_bytes", "Free in the heap.", whole(counters[heap_free]));
  out.add_one("heap_free_after_gc_bytes", "Free after the last collection.", whole(vm.size_heap_free_last_gc));
  out.add_one("heap_free_after_full_gc_bytes", "Free after the last full collection.",
              whole(vm.size_heap_free_last_full_gc));
  out.add_one("young_size_bytes", "The size of the young allocation area.", whole(vm.size_allocation));
  out.add_one("young_free_bytes", "Free in the young allocation area.", whole(vm.size_allocation_free));
}

void add_threads(Exposition& out, const stats::Snapshot& vm) {
  using enum stats::Tag;
  const stats::Sample& counters = vm.counters;
  out.add("threads", "Live threads by state.",
          {{R"({state="runnable"})", whole(vm.threads_in_ml)},
           {R"({state="io"})", whole(vm.threads_wait_io)},
           {R"({state="blocked"})", whole(vm.threads_wait_mutex)},
           {R"({state="waiting"})", whole(vm.threads_wait_cond_var)},
           {R"({state="signal"})", whole(vm.threads_wait_signal)}});
  out.add_one("threads_allocated_total", "Thread objects made.", whole(counters[threads_allocated]));
  out.add_one("thread_switches_total", "Times that another thread began to run.", whole(counters[thread_switch_count]));
  out.add_one("monitor_contentions_total", "Monitor entries that blocked.", whole(counters[contended_monitor_count]));
  out.add_one("monitors_allocated_total", "Real monitors made.", whole(counters[monitors_allocated]));
  out.add_one("stacks_allocated_total", "First stacks and their replacements.", whole(counters[stacks_allocated]));
  out.add_one("largest_stack_bytes", "The largest stack ever allocated.", whole(8 * counters[max_stack_size]));
  out.add_one("throws_total", "Exceptions thrown.", whole(counters[throw_count]));
  out.add_one("backward_branches_total", "Backward branches taken.", whole(counters[branch_count]));
}

}  // namespace

std::string format_metrics(const std::optional<stats::Snapshot>& running) {
  Exposition out;
  out.add_one("up", "Whether the VM is running.", whole(running ? 1 : 0));
  if (!running) return out.text;
  add_time(out, *running);
  add_memory(out, *running);
  add_threads(out, *running);
  Series values;
  for (const int64_t value : running->user_counters) {
    values.emplace_back(fmt::format(R"({{index="{}"}})", values.size()), whole(value));
  }
  out.add("user_value", "The user counters, which the program sets.", values);
  return out.text;
}

}  // namespace peep::monitor
