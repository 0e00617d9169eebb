#include "vm/inspect/observation.h"

#include <utility>

#include "stats/page_writer.h"
#include "stats/publisher.h"
#include "vm/boot/options.h"
#include "vm/inspect/counters.h"
#include "vm/inspect/heap_stats.h"
#include "vm/inspect/requests.h"
#include "vm/inspect/statistics.h"
#include "vm/reporting/run_report.h"

namespace peep::vm {
namespace {

stats::Publisher* publisher = nullptr;
stats::PageWriter* shared_page = nullptr;  // null if the folder cannot be used
bool is_finished = false;

void publish_with(stats::SampleClock clock) {
  if (is_finished) return;
  stats::PagePost post = take_statistics();
  post.clock = clock;
  publisher->publish(post.statistics.counters, clock);
  if (shared_page != nullptr) shared_page->post(post);
}

}  // namespace

void start_observation() {
  const stats::PagePost first = take_statistics();
  publisher = new stats::Publisher(options().publishing, first.statistics.counters);
  // First, so that whoever finds the page can connect.
  open_control_socket();
  shared_page = stats::PageWriter::open(java_command(), first).release();
}

void publish_counters() { publish_with({}); }

void publish_idle_counters() { publish_with(stats::SampleClock::idle(counters.idle_nanos)); }

void observe_collection_start() { begin_collection_statistics(); }

void observe_collection_end(gc::Collection kind) { end_collection_statistics(kind); }

void finish_observation() {
  if (is_finished) return;
  update_cpu_times();
  publish_counters();
  is_finished = true;
  if (options().heap_stats_at_exit) print_heap_stats({});
  const stats::Sample last = take_sample();
  publisher->finish(last, finish_run_report());
  close_control_socket();
  if (shared_page != nullptr) shared_page->remove_file();
}

void abandon_observation() {
  is_finished = true;
  // The child's copy of the lock would make a dead parent look alive.
  delete std::exchange(shared_page, nullptr);
}

}  // namespace peep::vm
