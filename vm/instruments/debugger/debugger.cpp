#include "vm/instruments/debugger/debugger.h"

#include <fmt/core.h>
#include <unistd.h>

#include <stdexcept>

#include "stats/plumbing/text.h"
#include "vm/host/waiting/poller.h"
#include "vm/instruments/counters/publishing.h"
#include "vm/instruments/debugger/commands/commands.h"
#include "vm/instruments/debugger/history/checkpoints.h"
#include "vm/instruments/debugger/history/recording.h"
#include "vm/instruments/debugger/session/failure.h"
#include "vm/instruments/debugger/session/session.h"
#include "vm/instruments/debugger/state/allocation_numbers.h"
#include "vm/instruments/debugger/state/dead_locals.h"
#include "vm/instruments/debugger/state/ids.h"
#include "vm/instruments/debugger/state/registers.h"
#include "vm/instruments/debugger/stops/listeners.h"
#include "vm/instruments/debugger/stops/probes.h"
#include "vm/instruments/suite/suite.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/options.h"

namespace peep::vm::debugger {
namespace {

// Between slices. A suspension takes hold at the next occurrence, which comes before any Java code runs.
void serve_while_running() {
  serve_debugger();
  if (session != nullptr) apply_requests();
}

void connect() {
  const std::string& address = options().peep.debug;
  connection = new Connection(options().jdwp ? Transport::from_agent_arguments(*options().jdwp)
                                             : Transport::listening_at(address));
  if (!address.empty())
    stats::print_message(
        fmt::format("once a debugger is attached, `peep direction {} reverse` turns it round", getpid()));
  if (connection->transport.suspends || !connection->transport.is_server) connection->await_debugger();
  lists_virtual_threads = connection->transport.lists_virtual_threads;
}

void begin_program() {
  watch_descriptor(connection->descriptor(), serve_while_running);
  if (!connection->is_attached()) return;
  begin_session(options().peep.suite ? "the start of the test" : "the start of the program");
  announce({.kind = Occurrence::Kind::program_start});
}

// The fork is all that the debugger and the commands see.
void begin_test() {
  try {
    connect();
    start_publishing();
  } catch (const std::runtime_error& error) {
    stats::print_message(stats::escape_for_terminal(error.what()));
    _exit(EXIT_FAILURE);
  }
  begin_program();
}

void note_unloading(std::span<Class* const> classes) {
  for (const Class* cls : classes) {
    if (session != nullptr && !is_replica() && cls->state >= Class::State::linked)
      report_aside(EventKind::class_unload, Writer().text(signature_of(*cls)).take(), cls);
    retire_id_of(*cls);
  }
}

void end_program(Ending& ending) {
  if (connection == nullptr) return;
  if (ending.completeness == Completeness::whole) announce({.kind = Occurrence::Kind::program_end});
  end_session(/*is_last=*/true);
}

}  // namespace

void start() {
  const std::string& address = options().peep.debug;
  if (address.empty() && !options().jdwp) return;
  if (!address.empty() && options().jdwp)
    throw std::runtime_error("--debug is short for -agentlib:jdwp, so give only one");
  if (!options().peep.explore.empty() || (options().peep.suite && options().jdwp)) {
    throw std::runtime_error("a debugger cannot follow many runs at once. With --debug it gets the one that fails");
  }
  if (options().peep.suite) {
    suite::order_beginning.listen(begin_test);
  } else {
    connect();
    events::program_beginning.listen(begin_program);
  }
  follow_allocation_numbers();
  note_registers();
  follow_dead_locals();
  add_probes();
  start_recording();
  listen_for_occurrences();
  watch_for_failure();
  route_requests();
  events::classes_unloading.listen(note_unloading);
  events::vm_ending.listen(end_program);
  events::sleep_limited.listen([](int64_t& nanos) {
    if (session != nullptr && !is_replica() && session->is_held()) nanos = 0;
  });
}

}  // namespace peep::vm::debugger
