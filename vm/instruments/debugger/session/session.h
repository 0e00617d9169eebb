// All that the VM keeps about its debugger. It is the VM's alone: a replica has a copy, and never looks at it.
//
// The VM itself only ever stands at the present. For the past it keeps a **viewer**, a replica that has been run to
// that moment, and passes the debugger's questions on.
#pragma once

#include <memory>
#include <optional>
#include <set>

#include "vm/instruments/debugger/history/replica.h"
#include "vm/instruments/debugger/session/suspensions.h"
#include "vm/instruments/debugger/stops/matching.h"
#include "vm/instruments/debugger/wire/connection.h"

namespace peep::vm::debugger {

// It starts afresh with each debugger.
struct Session {
  Suspensions suspensions;
  bool holds_events = false;  // the debugger is behind with them
  bool is_reversed = false;
  int32_t last_request_id = 0;
  uint64_t request_changes = 0, applied_changes = 0;

  Moment present;                 // while the VM stands
  Moment shown;                   // the viewer's, or that
  std::optional<Moment> failure;  // going forwards stops there
  std::shared_ptr<Replica> viewer, scratch;
  std::optional<std::set<Id>> threads_shown;  // as the debugger has been told, while it is not the present's

  // Of going back from this moment, with these changes to the requests.
  std::pair<Moment, uint64_t> refused_at;
  std::string blocked_by;
  int refusals = 0;
  int64_t refused_nanos = 0;

  bool is_held() const { return suspensions.holds_vm() || holds_events; }
};

inline Connection* connection = nullptr;
// Null unless a debugger is attached.
inline Session* session = nullptr;

// serving.cpp

// The history cannot go back past `start`.
void begin_session(std::string_view start);
// Takes what the debugger has sent, and any new one, without blocking.
void serve_debugger();
// Waits for that, for a request on the control socket, or for the descriptor. Returns whether that is readable.
bool serve_for_a_while(int descriptor = -1);
// The program goes on by itself.
void end_session(bool is_last = false);

// routing.cpp

// Of the viewer, or else of the VM itself. Nothing if the viewer has ended.
std::optional<std::string> ask_shown(Order order, std::string_view bytes = {});
// For any command that is not the session's own.
Reply route_command(const Packet& packet);
void end_scratch();
// With no viewer, it is the present.
void show(std::shared_ptr<Replica> viewer, const Moment& moment);
void route_requests();

// session_commands.cpp

Reply answer_debugger(const Packet& packet);
// From where the debugger shows its thread.
void restart_step(EventRequest& request);
// Makes the VM itself heed the requests as they are now.
void apply_requests();

// reporting.cpp

// Applies the counts, sends what is left and suspends as asked. An event that nobody has asked for suspends all.
void report(const std::vector<Match>& matches);
// At the moment that is shown.
void report_failure();
// For those that have no moment. They suspend nothing.
void report_aside(EventKind kind, std::string_view details, const Class* cls = nullptr);
void report_start(bool suspends);
void report_end();

}  // namespace peep::vm::debugger
