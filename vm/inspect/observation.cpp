#include "vm/inspect/observation.h"

#include <stdexcept>
#include <utility>

#include "stats/control_socket.h"
#include "stats/publisher.h"
#include "vm/boot/options.h"
#include "vm/inspect/counters.h"
#include "vm/inspect/heap_stats.h"
#include "vm/threads/scheduler.h"

namespace peep::vm {
namespace {

stats::Publisher* publisher = nullptr;
std::unique_ptr<stats::ControlServer> control_server;

void answer(std::string_view request, std::string& reply) {
  const bool as_json = request.ends_with(" json");
  if (as_json) request.remove_suffix(std::string_view(" json").size());
  if (request != "heap" && request != "heap instances") throw std::runtime_error("this VM does not know that request");
  write_heap_stats({.instances = request != "heap", .as_json = as_json}, [&](std::string_view text) { reply += text; });
}

}  // namespace

void start_observation() {
  publisher = new stats::Publisher(options().publishing, take_sample());
  control_server = stats::ControlServer::open(answer);
  if (control_server) watch_descriptor(control_server->descriptor(), [] { control_server->serve(); });
}

void publish_counters() { publisher->publish(take_sample()); }

void publish_idle_counters() { publisher->publish_idle(take_sample(), counters.idle_nanos); }

void finish_observation() {
  static bool is_finished = false;
  if (std::exchange(is_finished, true)) return;
  if (options().heap_stats_at_exit) print_heap_stats({});
  publisher->finish(take_sample());
  control_server.reset();
}

}  // namespace peep::vm
