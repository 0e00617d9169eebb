#include "vm/instruments/attach/thread_view.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "stats/plumbing/numbers.h"
#include "stats/plumbing/spare_memory.h"
#include "stats/plumbing/text.h"
#include "vm/instruments/attach/hotspot_text.h"
#include "vm/instruments/threads/thread_facts.h"
#include "vm/instruments/threads/thread_list.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/management/thread_usage.h"
#include "vm/jdk/common/natives/thread.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/jdk/common/threads/held_monitors.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/exceptions/backtrace.h"
#include "vm/runtime/library.h"
#include "vm/runtime/objects/root_table.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm::attach {
namespace {

std::string address_text(Object* object) { return fmt::format("0x{:016x}", std::bit_cast<uintptr_t>(object)); }

std::string class_text(const Class& cls) { return stats::escape_for_terminal(cls.java_name()); }

std::string lock_text(Object* lock) {
  const std::string mirrored = class_class.is(lock->cls()) ? " for " + class_text(class_of_mirror(lock)) : "";
  return fmt::format("<{}> (a {}{})", address_text(lock), class_text(lock->cls()), mirrored);
}

int64_t java_id_of(const Actor& thread) {
  return thread.object != Ref::null ? thread.java_object()->get(thread_id) : 0;
}

std::string quoted_name(const Actor& thread) {
  const std::string name = name_of(thread);
  if (name.empty() && thread.is_virtual) return fmt::format("\"virtual thread #{}\"", java_id_of(thread));
  return '"' + stats::escape_for_terminal(name) + '"';
}

// The module goes first within the brackets.
std::string frame_line(Position position) {
  std::string line = format_position(position);
  const Method& method = *position.method;
  const std::string module = module_label(*method.owner);
  if (module.empty()) return line;
  const std::string start =
      fmt::format("\tat {}.{}(", class_text(*method.owner), stats::escape_for_terminal(method.name));
  return line.insert(start.size(), module + "/");
}

std::string wait_line(const Actor& thread) {
  using enum Claim::Kind;
  const Claim awaited = awaited_by(thread);
  if (!awaited) return "";
  if (awaited.kind == initialization) {
    return fmt::format("\t- waiting on the Class initialization monitor for {}\n", class_text(*awaited.cls));
  }
  const char* verb = thread.is_in_wait ? "waiting to re-lock in wait()" : "waiting to lock";
  if (awaited.kind == notification) verb = "waiting on";
  if (awaited.kind == synchronizer) verb = "parking to wait for ";
  return fmt::format("\t- {} {}\n", verb, lock_text(awaited.object));
}

std::string stack_lines(const Actor& thread) {
  const std::vector<Position> calls = calls_in_dump(thread);
  const std::vector<HeldMonitor> locks = monitors_in_frames(thread);
  auto lock = locks.begin();
  std::string text;
  for (int32_t depth = 0; depth < std::ssize(calls) && depth < static_cast<int32_t>(kMaxTraceDepth); ++depth) {
    text += frame_line(calls[depth]);
    if (depth == 0) text += wait_line(thread);
    for (; lock != locks.end() && lock->depth == depth; ++lock) text += "\t- locked " + lock_text(lock->object) + "\n";
  }
  return text;
}

// What HotSpot says of the OS thread.
std::string_view activity_of(const Actor& thread) {
  using enum Thread::State;
  const Thread::State state = standing_of(thread).state;
  if (state == runnable || state == awaiting_descriptor) return "runnable";
  if (thread.is_in_wait || state == awaiting_class) return "in Object.wait()";
  return state == entering_monitor ? "waiting for monitor entry" : "waiting on condition";
}

// Threads are measured only for a program that can ask for these figures itself.
std::string usage_text(const Thread& thread, bool is_extended) {
  if (!measures_threads()) return "";
  const std::string cpu =
      fmt::format(" cpu={:.2f}ms", static_cast<double>(thread.usage.running_nanos) / kNanosPerMilli);
  return is_extended ? fmt::format("{} allocated={}B", cpu, thread.usage.allocated_bytes) : cpu;
}

// Readers tell threads apart by tid and nid, so both are the serial number.
std::string heading_line(const Thread& thread, bool is_extended) {
  return fmt::format("{} #{}{} prio={} os_prio=0{} tid=0x{:016x} nid=0x{:x} {}  [0x{:016x}]\n", quoted_name(thread),
                     java_id_of(thread), thread.is_daemon ? " daemon" : "", thread_priority(thread.java_object()),
                     usage_text(thread, is_extended), thread.serial, thread.serial, activity_of(*thread.actor), 0);
}

std::string state_and_stack(const Thread& thread) {
  if (is_carrying(thread)) {
    return fmt::format("   Carrying virtual thread #{0}\n{1}   Mounted virtual thread #{0}\n{2}",
                       java_id_of(*thread.actor), stack_lines(thread), stack_lines(*thread.actor));
  }
  const auto [state, detail] = name_state(thread);
  const std::string aside = state == "RUNNABLE" ? "" : fmt::format(" ({})", detail);
  return fmt::format("   {}: {}{}\n{}", landmarks::kThreadStateLabel, state, aside, stack_lines(thread));
}

std::string synchronizer_lines(const Thread& thread, const Holdings& held) {
  std::string lines;
  if (const auto found = held.find(&thread); found != held.end()) {
    for (const Claim& claim : found->second) {
      if (claim.kind == Claim::Kind::synchronizer) lines += "\t- " + lock_text(claim.object) + "\n";
    }
  }
  return "   Locked ownable synchronizers:\n" + (lines.empty() ? "\t- None\n" : lines) + "\n";
}

std::string deadlocked_wait(const Actor& thread) {
  const Claim awaited = awaited_by(thread);
  if (awaited.cls != nullptr) return "waiting for the initialization of " + class_text(*awaited.cls);
  const std::string address = address_text(awaited.object), cls = class_text(awaited.object->cls());
  return awaited.kind == Claim::Kind::synchronizer
             ? fmt::format("waiting for ownable synchronizer {}, (a {})", address, cls)
             : fmt::format("waiting to lock monitor {0} (object {0}, a {1})", address, cls);
}

std::string deadlock_lines(const Cycle& cycle) {
  std::string text = "\nFound one Java-level deadlock:\n" + std::string(29, '=') + "\n";
  for (const Actor* thread : cycle) {
    text += fmt::format("{}:\n  {},\n  which is held by {}\n\n", quoted_name(*thread), deadlocked_wait(*thread),
                        quoted_name(*blocker_of(*thread)));
  }
  text += "Java stack information for the threads listed above:\n" + std::string(51, '=') + "\n";
  for (const Actor* thread : cycle) text += quoted_name(*thread) + ":\n" + stack_lines(*thread);
  return text;
}

// Readers take this line for the end of the threads.
std::string global_references_line() {
  size_t count = 0;
  jni_global_roots().for_each(gc::Collection::full, [&](const Ref* slot) { count += *slot != Ref::null ? 1 : 0; });
  return fmt::format("JNI global refs: {}\n\n", count);
}

}  // namespace

std::string thread_view(ThreadViewOptions options) {
  const std::vector<Thread*> threads = threads_in_starting_order();
  const Holdings held = find_holdings(options.with_synchronizers);
  if (measures_threads()) charge_thread(*current_thread);

  std::string text =
      programs_date("%Y-%m-%d %H:%M:%S\n") + "Full thread dump Peep (" PEEP_VERSION " interpreted mode):\n\n";
  for (const Thread* thread : threads) {
    const size_t bytes_before = text.size();
    text += heading_line(*thread, options.is_extended) + state_and_stack(*thread) + "\n";
    if (options.with_synchronizers) text += synchronizer_lines(*thread, held);
    stats::check_reply_growth(bytes_before, text.size());
  }
  text += global_references_line();
  const std::vector<Cycle> deadlocks = find_deadlocks(ReadLocks::ignored);
  for (const Cycle& cycle : deadlocks) text += deadlock_lines(cycle);
  return deadlocks.empty() ? text : text + "\nFound " + stats::counted(deadlocks.size(), "deadlock") + ".\n\n";
}

}  // namespace peep::vm::attach
