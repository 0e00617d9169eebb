#include "vm/instruments/debugger/session/travel.h"

#include <algorithm>

#include "stats/plumbing/text.h"
#include "vm/instruments/debugger/history/checkpoints.h"
#include "vm/instruments/debugger/history/replay.h"
#include "vm/instruments/debugger/session/orders.h"
#include "vm/instruments/debugger/session/session.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm::debugger {
namespace {

// A checkpoint within so many ticks of a moment is near enough. It is about two slices.
constexpr int64_t kNearTicks = 130'000;
// A step has probes everywhere, and so looks only a little way back at first.
constexpr int64_t kFirstReach = 256, kGrowth = 16, kLongestReach = kNearTicks * kGrowth * kGrowth;

struct Interrupted {};
struct Blocked {
  std::string by;
};

struct Reached {
  std::shared_ptr<Replica> replica;
  Arrival arrival;
};

// Set while a request is being answered, when no other can be.
bool is_deaf = false;

Reached run_from(const Replica& start, const Plan& plan) {
  const std::shared_ptr<Replica> replica = start.fork();
  if (replica == nullptr) throw Blocked{"a checkpoint that has been killed, or cannot fork"};
  const bool is_seeking = plan.seeks == Plan::Seeks::next_stop || plan.seeks == Plan::Seeks::last_stop;
  replica->tell(Order::replay, std::string(stats::bytes_of(&plan)) + (is_seeking ? packed_requests() : ""));
  const auto wishes = [] {
    return std::tuple(session, session->request_changes, session->is_reversed, session->is_held(), history_number());
  };
  for (const auto before = wishes(); !is_deaf;) {
    const bool has_arrived = serve_for_a_while(replica->descriptor());
    if (session == nullptr || wishes() != before) throw Interrupted{};
    if (has_arrived) break;
  }
  const std::optional<std::string> answer = replica->await_answer();
  if (!answer) throw Blocked{"a stretch of the run that did not repeat"};
  const auto arrival = stats::MessageOn<Order>{Order::answer, *answer}.value<Arrival>();
  if (arrival.is_refused) throw Blocked{"a mapped file that is writable or has changed"};
  return {replica, arrival};
}

Checkpoint latest_before(int64_t tick) {
  std::optional<Checkpoint> checkpoint = checkpoint_before(tick);
  if (!checkpoint) throw Blocked{start_of_history()};
  return std::move(*checkpoint);
}

Checkpoint keep(const Reached& reached, int64_t wanted_tick) {
  const Arrival& arrival = reached.arrival;
  Checkpoint checkpoint{reached.replica, arrival.moment, arrival.calls_place, arrival.clocks_place};
  add_checkpoint(checkpoint, wanted_tick);
  return checkpoint;
}

// Each checkpoint on the way is a sixteenth as far from the tick as the last, so the next steps find one nearby.
Checkpoint approach(int64_t tick, int64_t near_enough = kNearTicks) {
  for (Checkpoint start = latest_before(tick);;) {
    const int64_t gap = tick - start.moment.tick;
    if (gap <= near_enough) return start;
    const int64_t goal = tick - std::max(gap / kGrowth, kNearTicks * 3 / 4);
    const Reached reached = run_from(*start.replica, {Plan::Seeks::nothing, session->shown, 0, goal});
    if (reached.arrival.moment.tick >= tick) return start;
    start = keep(reached, tick);
  }
}

// A collection takes long and has no ticks, so each step would otherwise pay for one that came just before it.
Checkpoint approach_closely(const Moment& moment) {
  Checkpoint start = approach(moment.tick);
  if (start.moment.collections == moment.collections) return start;
  const Reached reached = run_from(*start.replica, {Plan::Seeks::end_of_collections, moment});
  return reached.arrival.moment.tick < moment.tick ? keep(reached, moment.tick) : start;
}

void land_on(const Moment& moment) {
  show(run_from(*approach(moment.tick).replica, {Plan::Seeks::nothing, moment}).replica, moment);
}

void report_shown(bool has_stepped) {
  if (session->viewer == nullptr) return report(matches_of(*standing_at, has_stepped));
  const std::string order = Writer().u1(has_stepped).raw(packed_requests()).take();
  report(unpack_matches(session->viewer->ask(Order::matches, order).value_or("")));
}

const EventRequest* pending_step() {
  const auto found =
      std::ranges::find_if(event_requests(), [](const EventRequest& each) { return each.step && each.count != 0; });
  return found != event_requests().end() ? &*found : nullptr;
}

// Where to start a search that is to cover so many ticks before this one. A long one takes the checkpoints as they lie.
Checkpoint start_of_search(int64_t tick, int64_t reach) {
  if (reach == kFirstReach) return approach_closely(session->shown);
  if (reach == kLongestReach) return latest_before(tick);
  return approach(tick - reach, std::max(reach, kNearTicks));
}

// Each round looks further back. It need not look again at what the last has ruled out.
Arrival::Find find_last_stop() {
  Plan plan{Plan::Seeks::last_stop, session->shown, session->shown.tick};
  for (int64_t reach = pending_step() != nullptr ? kFirstReach : kLongestReach;;
       reach = std::min(reach * kGrowth, kLongestReach)) {
    const Checkpoint start = start_of_search(plan.from_tick, reach);
    plan.from_tick = std::max(reach < kLongestReach ? plan.from_tick - reach : 0, start.moment.tick);
    const std::optional<Arrival::Find> find = run_from(*start.replica, plan).arrival.find;
    const bool is_all = is_first_checkpoint(start) && plan.from_tick == start.moment.tick;
    if (find && (find->is_sure || is_all)) return *find;
    if (is_all) throw Blocked{start_of_history()};
    if (!find) plan.past_tick = plan.from_tick;
  }
}

// The debugger needs an event to show a stop by. One that resumes at once after it would go on for ever, so it is
// then left to think that the VM is running.
void refuse(const std::string& message) {
  constexpr int kMostInARow = 8;
  constexpr int64_t kAtOnceNanos = 250 * kNanosPerMilli;
  const int64_t now = measured_nanos();
  const bool is_at_once = now - std::exchange(session->refused_nanos, now) < kAtOnceNanos;
  session->refusals = is_at_once ? session->refusals + 1 : 1;
  if (session->refusals == kMostInARow + 1)
    stats::print_message("the debugger keeps resuming, and gets no more stops until it suspends or turns forward");
  if (session->refusals > kMostInARow) return void(serve_for_a_while());
  stats::print_message(stats::escape_for_terminal(message));
  const EventRequest* step = pending_step();
  const Id thread = step != nullptr ? step->step->thread : 0;
  std::vector<Match> stop = unpack_matches(ask_shown(Order::stop_in_place, Writer().id(thread).take()).value_or(""));
  if (!stop.empty() && stop.front().thread == thread) stop.front().request = step->id;
  report(stop);
}

}  // namespace

void prepare_to_travel() {
  is_deaf = true;
  try {
    approach_closely(session->shown);
  } catch (const Blocked&) {
    // To travel will say so.
  }
  is_deaf = false;
}

void travel_back() {
  // A search that has failed is not made again.
  if (session->refused_at != std::pair(session->shown, session->request_changes)) session->refusals = 0;
  try {
    if (session->refusals != 0) throw Blocked{session->blocked_by};
    const Arrival::Find find = find_last_stop();
    land_on(find.moment);
    report_shown(find.is_step);
  } catch (const Blocked& blocked) {
    session->refused_at = {session->shown, session->request_changes};
    session->blocked_by = blocked.by;
    refuse("found no earlier stop, and cannot go back past " + blocked.by);
  } catch (const Interrupted&) {
  }
}

void travel_forward() {
  try {
    const auto [replica, arrival] = run_from(
        *session->viewer, {.seeks = Plan::Seeks::next_stop, .end = session->present, .failure = session->failure});
    show(arrival.moment == session->present ? nullptr : replica, arrival.moment);
    if (arrival.find) return report_shown(arrival.find->is_step);
    if (arrival.moment == session->failure) report_failure();
  } catch (const Blocked& blocked) {
    show(nullptr, session->present);
    session->refusals = 0;
    refuse("has come back to the present, having been unable to go through " + blocked.by);
  } catch (const Interrupted&) {
  }
}

void travel_to(const Moment& moment) {
  try {
    const Moment first = latest_before(moment.tick).moment;
    if (std::pair(first.slice, first.tick) > std::pair(moment.slice, moment.tick)) throw Blocked{start_of_history()};
    land_on(moment);
  } catch (const Blocked& blocked) {
    stats::print_message(stats::escape_for_terminal("cannot go back past " + blocked.by));
  } catch (const Interrupted&) {
  }
}

}  // namespace peep::vm::debugger
