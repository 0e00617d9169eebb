#include "vm/instruments/threads/thread_dump.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <stdexcept>
#include <unordered_map>

#include "stats/plumbing/text.h"
#include "vm/instruments/heap/walk/long_walk.h"
#include "vm/instruments/requests/requests.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/threads/wait_graph.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/stack.h"

namespace peep::vm {
namespace {

// What a thread can hold or wait for: an object's monitor, a synchronizer, or the initialisation of a class.
struct Claim {
  enum class Kind : uint8_t { monitor, notification, synchronizer, initialization };
  Kind kind;
  Object* object = nullptr;
  const Class* cls = nullptr;

  explicit operator bool() const { return object != nullptr || cls != nullptr; }
};
using Holdings = std::unordered_map<const Actor*, std::vector<Claim>>;

// Only a synchronizer knows its owner, so finding those takes a walk of the heap.
Holdings find_holdings(bool with_synchronizers) {
  using enum Claim::Kind;
  Holdings held;
  for_each_monitor([&](const Monitor& real) { held[real.owner].push_back({monitor, object_at(real.object)}); });
  const std::span pending(pending_locks.objects, pending_locks.count);
  for (auto lock = pending.begin(); lock != pending.end(); ++lock) {
    if (std::find(pending.begin(), lock, *lock) == lock) held[current_thread].push_back({monitor, object_at(*lock)});
  }
  for_each_class([&](const Class& cls) {
    if (cls.state == Class::State::initializing) held[cls.initializer].push_back({initialization, nullptr, &cls});
  });
  const Class* ownable = synchronizer_class.if_loaded();
  if (!with_synchronizers || ownable == nullptr) return held;
  long_walk("finding locks", whole_heap(), [&](Object* object) {
    Object* owner = is_instance(object, *ownable) ? object->get(synchronizer_owner) : nullptr;
    if (owner != nullptr) held[thread_of(owner)].push_back({synchronizer, object});
  });
  return held;
}

Claim awaited_by(const Thread& thread) {
  using enum Claim::Kind;
  if (thread.state == Thread::State::awaiting_class) return {initialization, nullptr, thread.awaited_class};
  if (thread.state == Thread::State::parked) return {synchronizer, awaited_lock(thread)};
  return {thread.state == Thread::State::waiting ? notification : monitor, awaited_lock(thread)};
}

// Who has what a thread waits for, if anyone does.
struct Holder {
  const Thread* thread = nullptr;
  std::optional<std::string> ended_name = std::nullopt;  // of one that ended without releasing its lock
};

Holder holder_awaited_by(const Thread& waiter) {
  if (waiter.state != Thread::State::parked) return {blocker_of(waiter)};
  Object* owner = synchronizer_class.if_loaded() != nullptr ? lock_owner(waiter) : nullptr;
  if (owner == nullptr) return {};
  if (const Thread* alive = thread_of(owner)) return {alive};
  return {nullptr, string_text(owner->get(thread_name))};
}

struct StateName {
  std::string_view state;  // a java.lang.Thread.State
  std::string_view detail;
};

StateName name_state(const Thread& thread) {
  const std::string_view waiting = thread.has_deadline ? "TIMED_WAITING" : "WAITING";
  switch (thread.state) {
    case Thread::State::entering_monitor:
      return {"BLOCKED", "on object monitor"};
    case Thread::State::waiting:
      return {waiting, "on object monitor"};
    case Thread::State::sleeping:
      return {"TIMED_WAITING", "sleeping"};
    case Thread::State::parked:
      return {waiting, "parking"};
    case Thread::State::awaiting_class:
      return {"RUNNABLE", "waiting for a class to be initialised"};
    case Thread::State::awaiting_descriptor:
      return {"RUNNABLE", "waiting for I/O"};
    case Thread::State::awaiting_native_lock:
      return {"RUNNABLE", "waiting for a library's lock"};
    case Thread::State::awaiting_signal:
      return {"RUNNABLE", "waiting for a signal"};
    case Thread::State::awaiting_vm:
      return {"RUNNABLE", "waiting in the VM"};
    default:
      return {"RUNNABLE", ""};
  }
}

std::vector<Thread*> threads_by_serial() {
  std::vector<Thread*> threads = live_threads();
  std::ranges::sort(threads, {}, &Thread::serial);
  return threads;
}

std::vector<Cycle> find_deadlocks() {
  return find_cycles([](const Thread& thread) { return !thread.has_deadline; });
}

std::string thread_as_text(const Thread& thread) {
  return fmt::format("\"{}\" #{}", stats::escape_for_terminal(name_of(thread)), thread.serial);
}

std::string holder_as_text(const Thread& waiter) {
  const auto [holder, ended] = holder_awaited_by(waiter);
  if (holder != nullptr) return ", held by " + thread_as_text(*holder);
  return ended ? fmt::format(", held by \"{}\", which has ended", stats::escape_for_terminal(*ended)) : "";
}

std::string claim_as_text(const Claim& claim) {
  if (claim.cls != nullptr) return "class " + stats::escape_for_terminal(claim.cls->java_name());
  return fmt::format("<{}> (a {})", static_cast<void*>(claim.object),
                     stats::escape_for_terminal(claim.object->cls().java_name()));
}

std::string threads_as_text(std::span<const Thread* const> threads, Holdings held) {
  constexpr const char* kWaits[] = {"waiting to lock", "waiting on", "parking to wait for", "waiting for"};
  constexpr const char* kHolds[] = {"locked", "", "owns", "initialising"};
  std::string dump;
  for (const Thread* thread : threads) {
    const auto [state, detail] = name_state(*thread);
    dump += fmt::format("{}{}\n   {}: {}", thread_as_text(*thread), thread->is_daemon ? " daemon" : "",
                        landmarks::kThreadStateLabel, state);
    dump += detail.empty() ? "\n" : fmt::format(" ({})\n", detail);
    dump += format_stack(thread->stack);
    if (const Claim awaited = awaited_by(*thread)) {
      dump += fmt::format("\t- {} {}{}\n", kWaits[static_cast<size_t>(awaited.kind)], claim_as_text(awaited),
                          holder_as_text(*thread));
    }
    for (const Claim& claim : held[thread]) {
      dump += fmt::format("\t- {} {}\n", kHolds[static_cast<size_t>(claim.kind)], claim_as_text(claim));
    }
    dump += '\n';
  }
  return dump;
}

std::string dump_as_text(bool with_synchronizers) {
  std::string dump =
      "Full thread dump Peep:\n\n" + threads_as_text(threads_by_serial(), find_holdings(with_synchronizers));
  for (const Cycle& cycle : find_deadlocks()) {
    dump += "Deadlock: ";
    for (const Thread* member : cycle) {
      dump += thread_as_text(*member) + (member == cycle.front() ? " waits for " : ", which waits for ");
    }
    dump += thread_as_text(*cycle.front()) + "\n";
  }
  return dump;
}

void write_claim(stats::JsonWriter& json, const Claim& claim) {
  constexpr const char* kKinds[] = {"monitor", "notification", "synchronizer", "initialization"};
  if (!claim) return json.value(nullptr);
  const Class& cls = claim.cls != nullptr ? *claim.cls : claim.object->cls();
  json.begin_object();
  json.members({{"kind", kKinds[static_cast<size_t>(claim.kind)]}, {"class", cls.java_name()}});
  if (claim.cls == nullptr) json.member("address", std::bit_cast<size_t>(claim.object));
  json.end();
}

void write_holder(stats::JsonWriter& json, const Thread& waiter) {
  const auto [holder, ended] = holder_awaited_by(waiter);
  if (holder != nullptr) return write_thread(json, *holder);
  if (ended) return json.object({{"id", nullptr}, {"name", *ended}});
  json.value(nullptr);
}

// The depth counts the frames that are left out too.
void write_stack_members(stats::JsonWriter& json, const Thread& thread) {
  constexpr size_t kMostFrames = 1024;
  std::vector<std::pair<const Method*, unsigned>> shown;
  size_t depth = 0;
  for (const auto [method, bci] : CallStack(thread.stack)) {
    if (++depth <= kMostFrames) shown.emplace_back(method, bci);
  }
  json.member("depth", depth);
  json.name("stack").begin_array();
  for (const auto& [method, bci] : shown) write_frame(json, *method, bci);
  json.end();
}

void write_thread_in_full(stats::JsonWriter& json, const Thread& thread, std::span<const Claim> held) {
  const auto [state, detail] = name_state(thread);
  json.begin_object();
  json.members({{"id", thread.serial},
                {"name", name_of(thread)},
                {"daemon", thread.is_daemon},
                {"state", state},
                {"detail", detail}});
  write_stack_members(json, thread);
  json.name("holds").begin_array();
  for (const Claim& claim : held) write_claim(json, claim);
  json.end();
  write_claim(json.name("waits_on"), awaited_by(thread));
  write_holder(json.name("waits_for"), thread);
  json.end();
}

void write_dump_members(stats::JsonWriter& json) {
  Holdings held = find_holdings(true);
  json.name("threads").begin_array();
  for (const Thread* thread : threads_by_serial()) write_thread_in_full(json, *thread, held[thread]);
  json.end();
  json.name("deadlocks").begin_array();
  for (const Cycle& cycle : find_deadlocks()) {
    json.begin_array();
    for (const Thread* member : cycle) write_thread(json, *member);
    json.end();
  }
  json.end();
}

const RequestKind kThreadsRequest("threads", [](const stats::Request& request, std::string& reply) {
  if (request.words.size() != 1) throw std::runtime_error("expected: threads");
  if (request.as_json) return reply_with_object(reply, write_dump_members);
  reply = dump_as_text(true);
});

}  // namespace

std::string format_threads(std::span<const Thread* const> threads) {
  return threads_as_text(threads, find_holdings(false));
}

void print_thread_dump() {
  std::fputs(dump_as_text(false).c_str(), stdout);
  std::fflush(stdout);
}

void write_thread(stats::JsonWriter& json, const Thread& thread) {
  json.object({{"id", thread.serial}, {"name", name_of(thread)}});
}

void write_frame(stats::JsonWriter& json, const Method& method, unsigned bci) {
  const int line = method.line_of(bci);
  json.object({{"class", method.owner->java_name()},
               {"method", method.name},
               {"file", stats::JsonValue::null_if_empty(method.owner->source_file())},
               {"line", line < 0 ? stats::JsonValue(nullptr) : line},
               {"native", method.is(acc::kNative)}});
}

}  // namespace peep::vm
