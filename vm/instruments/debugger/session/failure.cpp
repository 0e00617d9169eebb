#include "vm/instruments/debugger/session/failure.h"

#include <algorithm>
#include <deque>

#include "stats/plumbing/descriptor.h"
#include "vm/instruments/debugger/session/session.h"
#include "vm/instruments/debugger/session/travel.h"
#include "vm/instruments/debugger/state/ids.h"
#include "vm/instruments/debugger/stops/probes.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/subject/failures.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/options.h"

namespace peep::vm::debugger {
namespace {

struct Throw {
  Id exception;
  Moment moment;
  bool has_stopped;
};
struct RecentThrows : std::deque<Throw> {};
std::optional<Throw> fatal_throw;
bool has_stopped_at_failure = false;
int lookalikes = 0;  // exceptions with the awaited fingerprint, which a loop that retries can throw again and again

std::optional<Throw> first_throw_of(Object* exception) {
  const auto first = std::ranges::find(lasting<RecentThrows>(), id_of(exception), &Throw::exception);
  return first != lasting<RecentThrows>().end() ? std::optional(*first) : std::nullopt;
}

void note_failure(Object* exception) {
  if (exception == nullptr) return fail_at_next_probe();
  if (!fatal_throw) fatal_throw = first_throw_of(exception);
}

}  // namespace

void watch_for_failure() {
  failure_found.listen(note_failure);
  failure_settled.listen([] { announce({.kind = Occurrence::Kind::failure}); });
}

void note_throw(const Occurrence& occurrence) {
  constexpr size_t kMostKept = 4096;
  if (!is_seeded()) return;
  const std::string& awaited = options().peep.failure;
  if (!awaited.empty() && fingerprint_of(occurrence.object) == awaited && !first_throw_of(occurrence.object)) {
    session->failure = Moment::of(occurrence);
    ++lookalikes;
    stats::print_message("the debugger shows the throw of an exception with the failure's class and stack trace");
    if (!session->is_held()) report_failure();
  }
  auto& throws = lasting<RecentThrows>();
  if (throws.size() == kMostKept) throws.pop_front();
  throws.push_back({id_of(occurrence.object.get()), Moment::of(occurrence), session->is_held()});
}

void stop_at_failure() {
  if (std::exchange(has_stopped_at_failure, true) || (fatal_throw && fatal_throw->has_stopped && lookalikes <= 1))
    return;
  if (fatal_throw) travel_to(fatal_throw->moment);
  if (session == nullptr) return;
  if (session->viewer != nullptr) {
    stats::print_message("the debugger shows where the failure was thrown");
  } else {
    stats::print_message(fatal_throw
                             ? "to see where the failure was thrown, run again with a breakpoint on its exception"
                             : "the debugger shows the failure");
  }
  session->failure = session->shown;
  report_failure();
}

}  // namespace peep::vm::debugger
