#include "vm/instruments/counters/publishing.h"

#include <utility>

#include "stats/page/page_writer.h"
#include "stats/publishing/publisher.h"
#include "vm/instruments/counters/jstat_counters.h"
#include "vm/instruments/counters/perf_phases.h"
#include "vm/instruments/counters/statistics.h"
#include "vm/instruments/requests/requests.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

stats::Publisher* publisher = nullptr;
// Each is null if its folder cannot be used.
stats::PageWriter* shared_page = nullptr;
stats::HsperfFile* jstat_file = nullptr;
bool is_publishing = false;

void post_statistics(stats::SampleClock clock) {
  stats::PagePost post = take_statistics();
  post.clock = clock;
  publisher->publish(post.statistics.counters, clock);
  if (shared_page != nullptr) shared_page->post(post);
  if (jstat_file != nullptr) post_jstat_counters(*jstat_file, post.statistics);
}

// Until the next post, readers count the time as idle.
void publish_idle_counters() {
  if (is_publishing) post_statistics(stats::SampleClock::idle(counters.idle_nanos));
}

void publish_collection_start(gc::Collection /*kind*/) {
  begin_collection_statistics();
  if (is_publishing) end_perf_phase();
  publish_counters();
}

void publish_collection_end(gc::Collection kind) {
  if (is_publishing) end_perf_phase();
  end_collection_statistics(kind);
  publish_counters();
}

}  // namespace

void start_publishing() {
  start_perf_phases();
  const stats::PagePost first = take_statistics();
  const stats::PeepOptions& given = options().peep;
  publisher =
      new stats::Publisher({given.stats, given.report, given.stream, given.interval}, first.statistics.counters);
  is_publishing = true;
  // First, so that whoever finds the page can connect.
  open_control_socket();
  shared_page = stats::PageWriter::open(options().java_command(), first).release();
  jstat_file = open_jstat_counters(first.statistics).release();
  events::progress.listen(publish_counters);
  events::sleeping.listen(publish_idle_counters);
  events::collection_beginning.listen(publish_collection_start);
  events::collection_ended.listen(publish_collection_end);
}

void publish_counters() {
  if (is_publishing) post_statistics({});
}

void show_on_page(const stats::PagePost& post) {
  if (shared_page != nullptr) shared_page->post(post);
}

bool stop_publishing() {
  if (!std::exchange(is_publishing, false)) return false;
  release_native_reserve();
  close_control_socket();
  update_cpu_times();
  post_statistics({});
  return true;
}

bool write_last_sample(const stats::Sample& last, const std::string& report_members) {
  const bool is_written = publisher->finish(last, report_members);
  if (shared_page != nullptr) shared_page->remove_file();
  if (jstat_file != nullptr) jstat_file->remove_file();
  return is_written;
}

void abandon_publishing() {
  is_publishing = false;
  // The child's copies of the locks would make a dead parent look alive.
  delete std::exchange(shared_page, nullptr);
  delete std::exchange(jstat_file, nullptr);
}

}  // namespace peep::vm
