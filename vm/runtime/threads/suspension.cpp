#include "vm/runtime/threads/suspension.h"

#include <unordered_map>
#include <utility>

#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

struct Suspension {
  Thread::Resumption postponed = nullptr;
  bool missed_turn = false;
};

std::unordered_map<const Thread*, Suspension> suspensions;

// The thread may have been woken to take a monitor, and those behind it wait for it to pass that on.
void let_others_enter(Thread& thread, Monitor& monitor) {
  if (monitor.owner == &thread) {
    monitor.depth = 1;
    monitor_exit(object_at(monitor.object));
  } else if (monitor.owner == nullptr && !monitor.entering.empty()) {
    Actor& next = *monitor.entering.front();
    monitor.entering.pop_front();
    next.queue = nullptr;
    wake(*next.carrier);
  }
}

void miss_turn(Thread& thread) {
  if (thread.monitor != nullptr) let_others_enter(thread, *thread.monitor);
  suspensions.at(&thread).missed_turn = true;
  block(Thread::State::awaiting_vm, kForever, miss_turn);
}

}  // namespace

void suspend(Thread& thread) {
  if (is_suspended(thread)) return;
  suspensions[&thread].postponed = std::exchange(thread.resumption, miss_turn);
  if (&thread == current_thread) give_way();
}

void resume(Thread& thread) {
  const auto entry = suspensions.extract(&thread);
  if (!entry) return;
  thread.resumption = entry.mapped().postponed;
  if (entry.mapped().missed_turn) wake(thread);
}

bool is_suspended(const Thread& thread) { return suspensions.contains(&thread); }

}  // namespace peep::vm
