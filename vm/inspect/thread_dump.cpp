#include "vm/inspect/thread_dump.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <unordered_map>

#include "stats/text.h"
#include "vm/monitors/monitors.h"
#include "vm/threads/frames.h"
#include "vm/threads/lifecycle.h"

namespace peep::vm {
namespace {

std::string describe_lock(Ref lock) {
  Object* object = object_at(lock);
  return fmt::format("<{}> (a {})", static_cast<void*>(object), object->cls().java_name());
}

std::string describe_state(const Thread& thread) {
  const std::string_view waiting = thread.has_deadline ? "TIMED_WAITING" : "WAITING";
  switch (thread.state) {
    case Thread::State::entering_monitor:
      return "BLOCKED (on object monitor)";
    case Thread::State::waiting:
      return fmt::format("{} (on object monitor)", waiting);
    case Thread::State::sleeping:
      return "TIMED_WAITING (sleeping)";
    case Thread::State::parked:
      return fmt::format("{} (parking)", waiting);
    case Thread::State::awaiting_class:
      return fmt::format("RUNNABLE (waiting for {} to be initialised)", thread.awaited_class->java_name());
    case Thread::State::awaiting_descriptor:
      return "RUNNABLE (waiting for I/O)";
    default:
      return "RUNNABLE";
  }
}

}  // namespace

std::string format_threads(std::span<const Thread* const> threads) {
  std::unordered_map<const Thread*, std::string> held;
  const auto note_lock = [&](const Thread* owner, Ref lock) {
    held[owner] += fmt::format("\t- locked {}\n", describe_lock(lock));
  };
  for_each_monitor([&](const Monitor& monitor) { note_lock(monitor.owner, monitor.object); });
  for (const Ref lock : std::span(pending_locks.objects, pending_locks.count)) note_lock(current_thread, lock);

  std::string dump;
  for (const Thread* thread : threads) {
    dump +=
        fmt::format("\"{}\" #{}{}\n   java.lang.Thread.State: {}\n{}", stats::escape_for_terminal(name_of(*thread)),
                    thread->serial, thread->is_daemon ? " daemon" : "", describe_state(*thread), format_stack(*thread));
    if (thread->monitor != nullptr) {
      dump += fmt::format("\t- waiting {} {}\n", thread->state == Thread::State::waiting ? "on" : "to lock",
                          describe_lock(thread->monitor->object));
    }
    dump += held[thread] + "\n";
  }
  return dump;
}

std::string format_thread_dump() {
  std::vector<Thread*> threads = live_threads();
  std::ranges::sort(threads, {}, &Thread::serial);
  return "Full thread dump Peep:\n\n" + format_threads(threads);
}

}  // namespace peep::vm
