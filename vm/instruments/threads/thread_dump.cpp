#include "vm/instruments/threads/thread_dump.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <stdexcept>

#include "stats/control/control_socket.h"
#include "stats/plumbing/numbers.h"
#include "stats/plumbing/spare_memory.h"
#include "stats/plumbing/text.h"
#include "vm/instruments/requests/requests.h"
#include "vm/instruments/threads/thread_facts.h"
#include "vm/instruments/threads/thread_list.h"
#include "vm/instruments/threads/thread_names.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm {
namespace {

constexpr size_t kMostFramesInDump = 1024;

bool is_daemon_thread(const Actor& thread) { return thread.is_virtual || thread.carrier->is_daemon; }

const Actor* carrier_of(const Actor& thread) { return thread.is_virtual ? thread.carrier : nullptr; }

const Actor* carried_by(const Actor& thread) { return is_carrying(thread) ? thread.carrier->actor : nullptr; }

std::span<const Claim> claims_of(const Actor& thread, const Holdings& held) {
  const auto found = held.find(&thread);
  return found != held.end() ? found->second : std::span<const Claim>();
}

// An ungrouped list may have millions.
void append_each(const ThreadList& list, const std::string& reply, const auto& append) {
  stats::Progress progress("writing threads", list.threads.size());
  for (const ListedThread& listed : list.threads) {
    const size_t bytes_before = reply.size();
    append(listed);
    stats::check_reply_growth(bytes_before, reply.size());
    progress.advance();
  }
}

std::string holder_as_text(const Actor& waiter) {
  const auto [holder, ended, is_ahead] = holder_awaited_by(waiter);
  if (holder != nullptr) return (is_ahead ? ", behind " : ", held by ") + thread_as_text(*holder);
  return ended != nullptr ? fmt::format(", held by {}, which has ended", thread_object_as_text(ended)) : "";
}

std::string claim_as_text(const Claim& claim) {
  if (claim.cls != nullptr) return "class " + stats::escape_for_terminal(claim.cls->java_name());
  return fmt::format("<{}> (a {})", static_cast<void*>(claim.object),
                     stats::escape_for_terminal(claim.object->cls().java_name()));
}

std::string calls_as_text(const Actor& thread) {
  const std::vector<Position> calls = calls_in_dump(thread);
  std::string text;
  for (size_t i = 0; i < std::min(calls.size(), kMostFramesInDump); ++i) text += format_position(calls[i]);
  return calls.size() > kMostFramesInDump ? text + "\t...\n" : text;
}

std::string mount_as_text(const Actor& thread) {
  constexpr const char* kPins[] = {"", ", pinned by a critical section", ", pinned by a monitor",
                                   ", pinned by a native frame"};
  if (const Actor* carried = carried_by(thread)) return fmt::format("\t- carrying {}\n", thread_as_text(*carried));
  const Actor* carrier = carrier_of(thread);
  if (carrier == nullptr) return "";
  return fmt::format("\t- mounted on {}{}\n", thread_as_text(*carrier),
                     kPins[static_cast<size_t>(pin_in_dump(thread))]);
}

std::string alike_as_text(const ListedThread& listed) {
  if (listed.alike == 0) return "";
  std::string text = fmt::format("   and {} more with this state and stack:\n", listed.alike);
  for (const Actor* other : listed.first_alike) text += fmt::format("\t{}\n", thread_as_text(*other));
  return listed.alike > listed.first_alike.size() ? text + "\t...\n" : text;
}

std::string listed_as_text(const ListedThread& listed, const Holdings& held) {
  constexpr const char* kWaits[] = {"waiting to lock", "waiting on", "parking to wait for", "waiting for"};
  constexpr const char* kHolds[] = {"locked", "", "owns", "initialising", "holds the read lock of"};
  const Actor& thread = *listed.thread;
  const auto [state, detail] = name_state(thread);
  std::string text =
      fmt::format("{}{}\n   {}: {}", thread_as_text(thread),
                  !thread.is_virtual && is_daemon_thread(thread) ? " daemon" : "", landmarks::kThreadStateLabel, state);
  text += detail.empty() ? "\n" : fmt::format(" ({})\n", detail);
  text += calls_as_text(thread) + mount_as_text(thread);
  if (const Claim awaited = awaited_by(thread)) {
    text += fmt::format("\t- {} {}{}\n", kWaits[static_cast<size_t>(awaited.kind)], claim_as_text(awaited),
                        holder_as_text(thread));
  }
  for (const Claim& claim : claims_of(thread, held)) {
    text += fmt::format("\t- {} {}\n", kHolds[static_cast<size_t>(claim.kind)], claim_as_text(claim));
  }
  return text + alike_as_text(listed) + '\n';
}

std::string virtual_totals_as_text(const ThreadList& list) {
  if (list.virtual_count == 0) return "";
  std::string text = fmt::format("Virtual threads: {}; {} mounted, {} waiting for a carrier\n", list.virtual_count,
                                 list.mounted, list.awaiting_carrier);
  if (list.omitted != 0) {
    text += fmt::format("Not shown: {} outside the {} largest groups. peep threads --ungrouped shows all.\n",
                        stats::counted(list.omitted, "virtual thread"), ThreadList::kMostGroups);
  }
  if (list.is_starved()) {
    text += fmt::format("Starved: {} could run, but every carrier ({}) is pinned by a thread that is blocked\n",
                        stats::counted(list.awaiting_carrier, "virtual thread"), list.carriers);
  }
  return text;
}

std::string dump_as_text(const ThreadList& list, const Holdings& held) {
  std::string dump = "Full thread dump Peep:\n\n";
  append_each(list, dump, [&](const ListedThread& listed) { dump += listed_as_text(listed, held); });
  dump += virtual_totals_as_text(list);
  for (const Cycle& cycle : list.deadlocks) {
    dump += "Deadlock: ";
    for (const Actor* member : cycle) {
      dump += thread_as_text(*member) + (member == cycle.front() ? " waits for " : ", which waits for ");
    }
    dump += thread_as_text(*cycle.front()) + "\n";
  }
  return dump;
}

void write_claim(stats::JsonWriter& json, const Claim& claim) {
  constexpr const char* kKinds[] = {"monitor", "notification", "synchronizer", "initialization", "read_lock"};
  if (!claim) return json.value(nullptr);
  const Class& cls = claim.cls != nullptr ? *claim.cls : claim.object->cls();
  json.begin_object();
  json.members({{"kind", kKinds[static_cast<size_t>(claim.kind)]}, {"class", cls.java_name()}});
  if (claim.cls == nullptr) json.member("address", std::bit_cast<size_t>(claim.object));
  json.end();
}

void write_thread_or_null(stats::JsonWriter& json, const Actor* thread) {
  thread != nullptr ? write_thread(json, *thread) : json.value(nullptr);
}

void write_threads(stats::JsonWriter& json, std::span<const Actor* const> threads) {
  json.begin_array();
  for (const Actor* thread : threads) write_thread(json, *thread);
  json.end();
}

void write_holder(stats::JsonWriter& json, const Actor& waiter) {
  const auto [holder, ended, is_ahead] = holder_awaited_by(waiter);
  ended != nullptr ? write_ended_thread(json, ended) : write_thread_or_null(json, holder);
}

// The depth counts the frames that are left out too.
void write_stack_members(stats::JsonWriter& json, const Actor& thread) {
  const std::vector<Position> calls = calls_in_dump(thread);
  json.member("depth", calls.size());
  json.name("stack").begin_array();
  for (size_t i = 0; i < std::min(calls.size(), kMostFramesInDump); ++i) write_frame(json, calls[i]);
  json.end();
}

void write_virtual_members(stats::JsonWriter& json, const ListedThread& listed) {
  constexpr const char* kPins[] = {"", "critical_section", "monitor", "native_frame"};
  const Actor& thread = *listed.thread;
  json.member("java_id", thread.java_object()->get(thread_id));
  write_thread_or_null(json.name("carrier"), carrier_of(thread));
  json.member("pinned", stats::JsonValue::null_if_empty(kPins[static_cast<size_t>(pin_in_dump(thread))]));
  json.member("alike", listed.alike);
  write_threads(json.name("first_alike"), listed.first_alike);
}

void write_listed(stats::JsonWriter& json, const ListedThread& listed, const Holdings& held) {
  const Actor& thread = *listed.thread;
  const auto [state, detail] = name_state(thread);
  json.begin_object();
  json.members({{"id", id_of_thread(thread)},
                {"name", name_of(thread)},
                {"daemon", is_daemon_thread(thread)},
                {"state", state},
                {"detail", detail}});
  write_stack_members(json, thread);
  json.name("holds").begin_array();
  for (const Claim& claim : claims_of(thread, held)) write_claim(json, claim);
  json.end();
  write_claim(json.name("waits_on"), awaited_by(thread));
  write_holder(json.name("waits_for"), thread);
  json.member("virtual", thread.is_virtual);
  thread.is_virtual ? write_virtual_members(json, listed)
                    : write_thread_or_null(json.name("carries"), carried_by(thread));
  json.end();
}

void reply_with_dump(std::string& reply, const ThreadList& list, const Holdings& held) {
  reply_with_object(reply, [&](stats::JsonWriter& json) {
    json.name("threads").begin_array();
    append_each(list, reply, [&](const ListedThread& listed) { write_listed(json, listed, held); });
    json.end();
    json.name("deadlocks").begin_array();
    for (const Cycle& cycle : list.deadlocks) write_threads(json, cycle);
    json.end();
    json.name("virtual_threads")
        .object({{"count", list.virtual_count},
                 {"mounted", list.mounted},
                 {"awaiting_carrier", list.awaiting_carrier},
                 {"omitted", list.omitted},
                 {"starved", list.is_starved()}});
  });
}

const RequestKind kThreadsRequest("threads", [](const stats::Request& request, std::string& reply) {
  const bool is_ungrouped = request.words.size() == 2 && request.words[1] == "ungrouped";
  if (request.words.size() != 1 && !is_ungrouped) throw std::runtime_error("expected: threads [ungrouped]");
  const ThreadList list(is_ungrouped ? ThreadList::Grouping::never : ThreadList::Grouping::if_many);
  const Holdings held = find_holdings(true);
  if (request.as_json) return reply_with_dump(reply, list, held);
  reply = dump_as_text(list, held);
});

}  // namespace

std::string format_threads(std::span<const Actor* const> threads) {
  const Holdings held = find_holdings(false);
  std::string text;
  for (const Actor* thread : threads) text += listed_as_text({thread}, held);
  return text;
}

void print_thread_dump() {
  try {
    std::fputs(dump_as_text(ThreadList(ThreadList::Grouping::if_many), find_holdings(false)).c_str(), stdout);
    std::fflush(stdout);
  } catch (const std::runtime_error& refusal) {
    std::fprintf(stderr, "peep: no thread dump: %s\n", refusal.what());
  }
}

}  // namespace peep::vm
