#include "vm/instruments/debugger/session/holding.h"

#include <cerrno>

#include "vm/instruments/debugger/history/checkpoints.h"
#include "vm/instruments/debugger/session/failure.h"
#include "vm/instruments/debugger/session/orders.h"
#include "vm/instruments/debugger/session/session.h"
#include "vm/instruments/debugger/session/travel.h"
#include "vm/instruments/debugger/stops/stepping.h"

namespace peep::vm::debugger {
namespace {

using Kind = Occurrence::Kind;

// Returns when the VM itself is to run again.
void hold(const Occurrence& occurrence) {
  session->present = Moment::of(occurrence);
  show(nullptr, session->present);
  if (occurrence.kind == Kind::failure) stop_at_failure();
  const Session* const same = session;
  while (session == same && session != nullptr) {
    if (session->is_held()) {
      serve_for_a_while();
      continue;
    }
    end_scratch();
    if (session->is_reversed && occurrence.kind != Kind::program_end) {
      travel_back();
    } else if (session->viewer != nullptr) {
      travel_forward();
    } else {
      return apply_requests();
    }
  }
}

bool is_quiet(Kind kind) { return kind == Kind::slice_start || kind == Kind::native_return; }

void report_occurrence(const Occurrence& occurrence) {
  if (occurrence.kind == Kind::program_start) return report_start(connection->transport.suspends);
  if (occurrence.kind == Kind::program_end) return report_end();
  report(matches_of(occurrence, completes_step(occurrence)));
  if (occurrence.kind == Kind::throw_) note_throw(occurrence);
}

// Returns true in a checkpoint that it has left.
bool stop_if_asked(const Occurrence& occurrence) {
  if (is_quiet(occurrence.kind) && leave_checkpoint_if_due(occurrence)) return true;
  if (occurrence.kind == Kind::native_return) return false;
  const bool is_between_slices = occurrence.kind == Kind::slice_start || occurrence.kind == Kind::idleness;
  is_between_slices ? connection->flush() : report_occurrence(occurrence);
  if (!session->is_held() && occurrence.kind != Kind::failure) {
    apply_requests();
    return false;
  }
  hold(occurrence);
  // After a barrier, so that it can come back to this stop.
  return session != nullptr && occurrence.kind != Kind::program_end && leave_first_checkpoint(occurrence);
}

}  // namespace

void follow_run(const Occurrence& occurrence) {
  const int error = errno;
  standing_at = &occurrence;
  if (stop_if_asked(occurrence)) stand_as_replica();
  standing_at = nullptr;
  errno = error;
}

}  // namespace peep::vm::debugger
