// Takes the debugger's commands, from its coming to its going.
#include <poll.h>

#include <cstdlib>

#include "vm/host/waiting/watchdog.h"
#include "vm/instruments/counters/publishing.h"
#include "vm/instruments/debugger/history/checkpoints.h"
#include "vm/instruments/debugger/session/holding.h"
#include "vm/instruments/debugger/session/session.h"
#include "vm/instruments/debugger/stops/probes.h"
#include "vm/instruments/requests/requests.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/process/ending.h"

namespace peep::vm::debugger {
namespace {

bool is_command(const Packet& packet, uint8_t number) {
  return packet.set == CommandSet::virtual_machine && packet.command == number;
}

void obey(const Packet& packet) {
  constexpr uint8_t kDispose = 6, kExit = 10;
  const bool is_exit = is_command(packet, kExit) && packet.body.size() == sizeof(int32_t);
  if (!is_exit && !is_command(packet, kDispose)) return connection->reply(packet.id, answer_debugger(packet));
  connection->reply(packet.id, {});
  if (!is_exit) return end_session();
  end_session(/*is_last=*/true);
  finish();
  std::exit(Reader(packet.body).i4());
}

}  // namespace

void begin_session(std::string_view start) {
  session = new Session;
  begin_history(start);
  on_occurrence = follow_run;
}

void serve_debugger() {
  const CollectionOnPurpose as_a_change_allocates;
  connection->receive();
  if (session == nullptr && connection->is_attached()) begin_session("the moment at which the debugger attached");
  while (const std::optional<Packet> packet = connection->take_command()) obey(*packet);
  if (connection->is_broken()) end_session();
}

bool serve_for_a_while(int descriptor) {
  constexpr int kMillisBetweenLooks = 100;  // a signal can come just before the wait
  pollfd sources[] = {
      {descriptor, POLLIN, 0}, {control_descriptor(), POLLIN, 0}, {connection->descriptor(), POLLIN, 0}};
  pulse::is_idle = true;
  poll(sources, std::size(sources), kMillisBetweenLooks);
  pulse::is_idle = false;
  if (sources[1].revents != 0) serve_requests();
  if (sources[2].revents != 0) serve_debugger();
  // The program must run to end as it was asked to.
  if (watchdog::is_exit_expected()) end_session();
  return sources[0].revents != 0;
}

void end_session(bool is_last) {
  if (is_last) connection->stop_listening();
  if (session == nullptr) return;
  connection->hang_up();
  delete std::exchange(session, nullptr);
  on_occurrence = nullptr;
  end_history();
  await_ended_replicas();
  event_requests().clear();
  revise_probes();
  publish_counters();
}

}  // namespace peep::vm::debugger
