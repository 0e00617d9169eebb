#include "vm/jdk/common/threads/wait_graph.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <set>
#include <unordered_set>
#include <utility>

#include "stats/plumbing/text.h"
#include "vm/instruments/explore/hooks.h"
#include "vm/instruments/threads/thread_dump.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/monitors/monitors.h"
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

}  // namespace

Object* awaited_lock(const Thread& thread) {
  if (thread.monitor != nullptr) return object_at(thread.monitor->object);
  return thread.state == Thread::State::parked ? thread.java_object()->get(park_blocker) : nullptr;
}

Object* lock_owner(const Thread& thread) {
  if (thread.monitor != nullptr)
    return thread.monitor->owner != nullptr ? thread.monitor->owner->java_object() : nullptr;
  Object* lock = awaited_lock(thread);
  return lock != nullptr && is_instance(lock, *synchronizer_class) ? lock->get(synchronizer_owner) : nullptr;
}

Thread* blocker_of(const Thread& thread) {
  if (thread.state == Thread::State::awaiting_class) return thread.awaited_class->initializer;
  if (thread.state == Thread::State::entering_monitor) return thread.monitor->owner;
  Object* owner = thread.state == Thread::State::parked ? lock_owner(thread) : nullptr;
  return owner != nullptr ? thread_of(owner) : nullptr;
}

// Each thread waits for at most one other, so a walk has found a cycle when it meets its own trail.
std::vector<Cycle> find_cycles(const std::function<bool(const Thread&)>& counts) {
  std::vector<Thread*> starts = live_threads();
  std::ranges::sort(starts, {}, &Thread::serial);
  std::unordered_set<const Thread*> seen;
  std::vector<Cycle> cycles;
  for (const Thread* at : starts) {
    Cycle trail;
    for (; at != nullptr && counts(*at) && seen.insert(at).second; at = blocker_of(*at)) trail.push_back(at);
    trail.erase(trail.begin(), std::ranges::find(trail, at));
    if (!trail.empty()) cycles.push_back(std::move(trail));
  }
  return cycles;
}

void report_deadlock_of(const Thread& thread) {
  if (is_exploring) return;  // which has its own report, once every thread is blocked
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

void report_long_deadlocks() {
  if (!std::exchange(has_unfinished_walk, false)) return;
  for (Cycle& cycle : find_cycles([](const Thread& thread) { return !thread.has_deadline; }))
    report_once(std::move(cycle));
}

}  // namespace peep::vm
