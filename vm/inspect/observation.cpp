#include "vm/inspect/observation.h"

#include <utility>

#include "stats/publisher.h"
#include "vm/boot/options.h"
#include "vm/inspect/counters.h"
#include "vm/inspect/heap_stats.h"
#include "vm/inspect/requests.h"
#include "vm/reporting/run_report.h"

namespace peep::vm {
namespace {

stats::Publisher* publisher = nullptr;
bool is_finished = false;

}  // namespace

void start_observation() {
  publisher = new stats::Publisher(options().publishing, take_sample());
  open_control_socket();
}

void publish_counters() {
  if (!is_finished) publisher->publish(take_sample());
}

void publish_idle_counters() {
  if (!is_finished) publisher->publish_idle(take_sample(), counters.idle_nanos);
}

void finish_observation() {
  if (std::exchange(is_finished, true)) return;
  if (options().heap_stats_at_exit) print_heap_stats({});
  const stats::Sample last = take_sample();
  publisher->finish(last, finish_run_report());
  close_control_socket();
}

}  // namespace peep::vm
