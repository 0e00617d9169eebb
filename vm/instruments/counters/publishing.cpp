#include "vm/instruments/counters/publishing.h"

#include <utility>

#include "stats/page/page_writer.h"
#include "stats/stream/publisher.h"
#include "vm/instruments/counters/jstat_counters.h"
#include "vm/instruments/counters/perf_phases.h"
#include "vm/instruments/counters/statistics.h"
#include "vm/instruments/heap/census/heap_stats.h"
#include "vm/instruments/report/run_report.h"
#include "vm/instruments/requests/requests.h"
#include "vm/launch/options.h"
#include "vm/runtime/counters.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/process/spare_descriptors.h"

namespace peep::vm {
namespace {

stats::Publisher* publisher = nullptr;
// Each is null if its folder cannot be used.
stats::PageWriter* shared_page = nullptr;
stats::HsperfFile* jstat_file = nullptr;
bool is_finished = false;

void post_statistics(stats::SampleClock clock) {
  stats::PagePost post = take_statistics();
  post.clock = clock;
  publisher->publish(post.statistics.counters, clock);
  if (shared_page != nullptr) shared_page->post(post);
  if (jstat_file != nullptr) post_jstat_counters(*jstat_file, post.statistics);
}

}  // namespace

void start_observation() {
  start_perf_phases();
  const stats::PagePost first = take_statistics();
  publisher = new stats::Publisher(options().publishing, first.statistics.counters);
  // First, so that whoever finds the page can connect.
  open_control_socket();
  shared_page = stats::PageWriter::open(java_command(), first).release();
  jstat_file = open_jstat_counters(first.statistics).release();
}

void publish_counters() {
  if (!is_finished) post_statistics({});
}

void publish_idle_counters() {
  if (!is_finished) post_statistics(stats::SampleClock::idle(counters.idle_nanos));
}

void observe_collection_start() {
  begin_collection_statistics();
  if (!is_finished) end_perf_phase();
}

void observe_collection_end(gc::Collection kind) {
  if (!is_finished) end_perf_phase();
  end_collection_statistics(kind);
}

bool finish_observation(Completeness completeness) {
  if (is_finished || publisher == nullptr) return true;
  is_finished = true;
  release_native_reserve();
  close_control_socket();
  const FreedDescriptors descriptors;
  update_cpu_times();
  post_statistics({});
  const std::string perf_events = finish_perf_phases();
  if (options().heap_stats_at_exit && completeness == Completeness::whole) print_heap_stats({});
  const stats::Sample last = take_sample();
  const RunReport report = finish_run_report(completeness, perf_events);
  const bool is_written = publisher->finish(last, report.members);
  if (shared_page != nullptr) shared_page->remove_file();
  if (jstat_file != nullptr) jstat_file->remove_file();
  return is_written && report.is_whole;
}

void abandon_observation() {
  is_finished = true;
  // The child's copies of the locks would make a dead parent look alive.
  delete std::exchange(shared_page, nullptr);
  delete std::exchange(jstat_file, nullptr);
}

}  // namespace peep::vm
