#include "vm/instruments/threads/deadlocks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <set>
#include <utility>

#include "stats/plumbing/text.h"
#include "vm/instruments/threads/thread_dump.h"
#include "vm/instruments/threads/thread_facts.h"
#include "vm/instruments/threads/thread_list.h"
#include "vm/instruments/threads/thread_names.h"
#include "vm/jdk/common/threads/wait_graph.h"
#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

std::string describe_wait(const Actor& thread, const Actor& blocker) {
  const std::string waiter = thread_object_as_text(thread.java_object());
  const std::string holder = thread_object_as_text(blocker.java_object());
  const Claim awaited = awaited_by(thread);
  if (awaited.cls != nullptr) {
    return fmt::format("{} waits for {}, which {} is initialising", waiter,
                       stats::escape_for_terminal(awaited.cls->java_name()), holder);
  }
  return fmt::format("{} waits for a {}, which {} {}", waiter,
                     stats::escape_for_terminal(awaited.object->cls().java_name()), holder,
                     holder_awaited_by(thread).is_ahead ? "is ahead in the queue for" : "holds");
}

bool has_unfinished_walk = false;

void report_once(Cycle cycle) {
  static std::set<std::vector<uint64_t>> reported;
  std::map<const Actor*, const Actor*> blockers;
  for (size_t i = 0; i < cycle.size(); ++i) blockers[cycle[i]] = cycle[(i + 1) % cycle.size()];
  std::ranges::sort(cycle, {}, &Actor::serial);
  std::vector<uint64_t> serials(cycle.size());
  std::ranges::transform(cycle, serials.begin(), &Actor::serial);
  if (!reported.insert(serials).second) return;

  std::string report = "peep: deadlock: these threads wait for each other\n";
  for (const Actor* member : cycle) report += "  " + describe_wait(*member, *blockers[member]) + "\n";
  std::fputs((report + "\n" + format_threads(cycle)).c_str(), stderr);
}

// A cycle can only close when a thread blocks, or unmounts to wait.
void report_deadlock_of(const Actor& thread) {
  constexpr size_t kLongestWalk = 32;
  std::array<const Actor*, kLongestWalk> trail;
  const Actor* at = &thread;
  for (size_t steps = 0; steps < kLongestWalk; ++steps) {
    // A cycle that it only leads into was reported when it closed.
    if (std::count(trail.begin(), trail.begin() + steps, at) != 0 || standing_of(*at).has_deadline) return;
    trail[steps] = at;
    at = blocker_of(*at);
    if (at == nullptr && awaits_read_write_lock(*trail[steps])) break;
    if (at == nullptr) return;
    if (at != &thread) continue;
    Cycle cycle{&thread};
    while (blocker_of(*cycle.back()) != &thread) cycle.push_back(blocker_of(*cycle.back()));
    return report_once(std::move(cycle));
  }
  has_unfinished_walk = true;
}

// Following long chains or finding readers at every block would take quadratic time, so those wait until the VM is
// idle.
void report_long_deadlocks() {
  if (!std::exchange(has_unfinished_walk, false)) return;
  for (Cycle& cycle : find_deadlocks()) report_once(std::move(cycle));
}

}  // namespace

void report_deadlocks() {
  events::blocked.listen([](const Thread& thread) { report_deadlock_of(*thread.actor); });
  events::unmounted.listen([](Continuation& continuation) {
    if (continuation.is_virtual) report_deadlock_of(continuation);
  });
  events::idle.listen(report_long_deadlocks);
}

}  // namespace peep::vm
