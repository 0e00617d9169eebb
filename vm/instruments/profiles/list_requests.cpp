// The monitor's requests about the monitoring lists and the allocation trace.
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "stats/control/memory_command.h"
#include "vm/instruments/profiles/allocation_trace.h"
#include "vm/instruments/profiles/monitoring_lists.h"
#include "vm/instruments/profiles/places.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/instruments/requests/disturbances.h"
#include "vm/instruments/requests/json_list.h"
#include "vm/instruments/requests/requests.h"
#include "vm/runtime/classes/origin.h"

namespace peep::vm {
namespace {

ListEntry::Kind entry_kind(const std::string& word) {
  const auto* found = std::ranges::find(ListEntry::kKindNames, word);
  if (found == ListEntry::kKindNames.end()) throw std::runtime_error("expected class, library or area");
  return static_cast<ListEntry::Kind>(found - ListEntry::kKindNames.begin());
}

void change_lists(const std::vector<std::string>& words) {
  if (profiling.bytecodes) {
    throw std::runtime_error("the lists cannot change under --profile bytecodes, whose code was translated for them");
  }
  if (words.size() == 5 && words[1] == "add" && (words[3] == "monitor" || words[3] == "skip")) {
    add_list_entry({entry_kind(words[2]), words[4], words[3] == "monitor"});
  } else if (words.size() == 4 && words[1] == "delete") {
    delete_list_entry(entry_kind(words[2]), words[3]);
  } else {
    throw std::runtime_error("expected lists add KIND monitor|skip PATTERN, or lists delete KIND PATTERN");
  }
  review_places();
  if (profiling.allocations || profiling.throws || profiling.locks) {
    disturbances.emplace("the monitoring lists changed");
  }
}

std::string describe_entries() {
  // Each search for what a pattern may mean goes through every class.
  constexpr ptrdiff_t kNewestWithAdvice = 5;
  const std::vector<ListEntry> unmatched = unmatched_list_entries();
  JsonList entries;
  for (const ListEntry& entry : list_entries()) {
    const auto found = std::ranges::find_if(
        unmatched, [&](const ListEntry& other) { return other.kind == entry.kind && other.pattern == entry.pattern; });
    const bool matches = found == unmatched.end();
    const bool is_advised =
        !matches && entry.kind == ListEntry::Kind::class_ && unmatched.end() - found <= kNewestWithAdvice;
    entries.add(fmt::format(R"({{"kind": "{}", "pattern": {}, "monitor": {}, "matches": {}, "similar": {}}})",
                            ListEntry::kKindNames[static_cast<size_t>(entry.kind)], stats::json_string(entry.pattern),
                            entry.monitor, matches,
                            is_advised ? JsonList::of_strings(classes_meant_by(entry.pattern)) : "[]"));
  }
  return entries.array();
}

const RequestKind kListsRequest("lists", [](const stats::Request& request, std::string& reply) {
  if (request.words.size() > 1) change_lists(request.words);
  std::set<std::string> names;
  for (const Origin& origin : origins()) names.insert(origin.name);
  reply = fmt::format("{{\"entries\": {}, \"libraries\": {}, \"areas\": {}}}\n", describe_entries(),
                      JsonList::of_strings(names), JsonList::of_strings(stats::kAreaNames));
});

const RequestKind kTraceRequest("trace", [](const stats::Request& request, std::string& reply) {
  const std::vector<std::string>& words = request.words;
  if (words.size() == 3 && words[1] == "start" && words[2].starts_with('/')) {
    start_trace(words[2], /*may_replace=*/false);
  } else if (words.size() == 2 && words[1] == "stop") {
    stop_trace();
  } else if (words.size() != 1) {
    throw std::runtime_error("expected trace start ABSOLUTE-PATH, or trace stop");
  }
  const std::string failure = trace_failure();
  reply = fmt::format("{{\"path\": {}, \"lines\": {}, \"failure\": {}, \"excluded_area\": {}}}\n",
                      is_tracing ? stats::json_string(trace_path()) : "null", trace_lines(),
                      failure.empty() ? "null" : stats::json_string(failure),
                      is_area_monitored("young") ? "null" : R"("young")");
});

}  // namespace
}  // namespace peep::vm
