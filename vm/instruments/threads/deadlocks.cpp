#include "vm/instruments/threads/deadlocks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <set>
#include <utility>

#include "stats/plumbing/text.h"
#include "vm/instruments/threads/thread_dump.h"
#include "vm/jdk/common/threads/wait_graph.h"
#include "vm/runtime/events.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm {
namespace {

std::string describe_wait(const Thread& thread) {
  const std::string holder = name_of(*blocker_of(thread));
  if (thread.state == Thread::State::awaiting_class) {
    return fmt::format(R"("{}" waits for {}, which "{}" is initialising)", name_of(thread),
                       thread.awaited_class->java_name(), holder);
  }
  return fmt::format(R"("{}" waits for a {}, which "{}" holds)", name_of(thread),
                     awaited_lock(thread)->cls().java_name(), holder);
}

bool has_unfinished_walk = false;

void report_once(Cycle cycle) {
  static std::set<std::vector<uint64_t>> reported;
  std::ranges::sort(cycle, {}, &Thread::serial);
  std::vector<uint64_t> serials(cycle.size());
  std::ranges::transform(cycle, serials.begin(), &Thread::serial);
  if (!reported.insert(serials).second) return;

  std::string report = "peep: deadlock: these threads wait for each other\n";
  for (const Thread* member : cycle) report += "  " + stats::escape_for_terminal(describe_wait(*member)) + "\n";
  std::fputs((report + "\n" + format_threads(cycle)).c_str(), stderr);
}

// A cycle can only close when a thread blocks.
void report_deadlock_of(const Thread& thread) {
  if (thread.has_deadline || thread.state == Thread::State::waiting) return;
  constexpr int kLongestWalk = 32;
  const Thread* at = &thread;
  for (int steps = 0; steps < kLongestWalk; ++steps) {
    at = blocker_of(*at);
    if (at == nullptr || at->has_deadline) return;
    if (at != &thread) continue;
    Cycle cycle{&thread};
    while (blocker_of(*cycle.back()) != &thread) cycle.push_back(blocker_of(*cycle.back()));
    return report_once(std::move(cycle));
  }
  has_unfinished_walk = true;
}

// Following long chains at every block would take quadratic time, so those wait until the VM is idle.
void report_long_deadlocks() {
  if (!std::exchange(has_unfinished_walk, false)) return;
  for (Cycle& cycle : find_cycles([](const Thread& thread) { return !thread.has_deadline; }))
    report_once(std::move(cycle));
}

}  // namespace

void report_deadlocks() {
  events::blocked.listen(report_deadlock_of);
  events::idle.listen(report_long_deadlocks);
}

}  // namespace peep::vm
