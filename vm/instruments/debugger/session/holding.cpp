#include "vm/instruments/debugger/session/holding.h"

#include <algorithm>
#include <cerrno>
#include <deque>

#include "vm/instruments/debugger/history/checkpoints.h"
#include "vm/instruments/debugger/session/orders.h"
#include "vm/instruments/debugger/session/session.h"
#include "vm/instruments/debugger/session/travel.h"
#include "vm/instruments/debugger/state/ids.h"
#include "vm/instruments/debugger/stops/probes.h"
#include "vm/instruments/debugger/stops/stepping.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/subject/failures.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm::debugger {
namespace {

using Kind = Occurrence::Kind;

// By the time that an exception proves to be a failure, its frames are gone. The debugger is shown its first throw.
struct Throw {
  Id exception;
  Moment moment;
  bool has_stopped;
};
struct RecentThrows : std::deque<Throw> {};
std::optional<Throw> fatal_throw;
bool has_stopped_at_failure = false;

void note_throw(const Occurrence& occurrence) {
  constexpr size_t kMostKept = 4096;
  auto& throws = lasting<RecentThrows>();
  if (throws.size() == kMostKept) throws.pop_front();
  throws.push_back({id_of(occurrence.object.get()), Moment::of(occurrence), session->is_held()});
}

void note_failure(Object* exception) {
  if (exception == nullptr) return fail_at_next_probe();
  if (fatal_throw) return;
  const auto first = std::ranges::find(lasting<RecentThrows>(), id_of(exception), &Throw::exception);
  if (first != lasting<RecentThrows>().end()) fatal_throw = *first;
}

void stop_at_failure() {
  if (std::exchange(has_stopped_at_failure, true) || (fatal_throw && fatal_throw->has_stopped)) return;
  if (fatal_throw) travel_to(fatal_throw->moment);
  if (session == nullptr) return;
  stats::print_message(session->viewer != nullptr ? "the debugger shows where the failure was thrown"
                                                  : "the debugger shows the failure");
  report(unpack_matches(ask_shown(Order::stop_in_place, Writer().id(0).take()).value_or("")));
}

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
  if (occurrence.kind == Kind::throw_ && is_seeded()) note_throw(occurrence);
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

void watch_for_failure() {
  failure_found.listen(note_failure);
  failure_settled.listen([] { announce({.kind = Kind::failure}); });
}

}  // namespace peep::vm::debugger
