// The monitor's requests about the monitoring lists and the allocation trace.

#include <algorithm>
#include <set>
#include <stdexcept>

#include "stats/control/memory_command.h"
#include "vm/instruments/profiles/allocation_trace.h"
#include "vm/instruments/profiles/monitoring_lists.h"
#include "vm/instruments/profiles/places.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/instruments/requests/disturbances.h"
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

void write_entries(stats::JsonWriter& json) {
  // Each search for what a pattern may mean goes through every class.
  constexpr ptrdiff_t kNewestWithAdvice = 5;
  const std::vector<ListEntry> unmatched = unmatched_list_entries();
  json.begin_array();
  for (const ListEntry& entry : list_entries()) {
    const auto found = std::ranges::find_if(
        unmatched, [&](const ListEntry& other) { return other.kind == entry.kind && other.pattern == entry.pattern; });
    const bool matches = found == unmatched.end();
    const bool is_advised =
        !matches && entry.kind == ListEntry::Kind::class_ && unmatched.end() - found <= kNewestWithAdvice;
    json.begin_object();
    json.members({{"kind", ListEntry::kKindNames[static_cast<size_t>(entry.kind)]},
                  {"pattern", entry.pattern},
                  {"monitor", entry.monitor},
                  {"matches", matches}});
    json.name("similar").array(is_advised ? classes_meant_by(entry.pattern) : std::vector<std::string>());
    json.end();
  }
  json.end();
}

const RequestKind kListsRequest("lists", [](const stats::Request& request, std::string& reply) {
  if (request.words.size() > 1) change_lists(request.words);
  std::set<std::string> names;
  for (const Origin& origin : origins()) names.insert(origin.name);
  reply_with_object(reply, [&](stats::JsonWriter& json) {
    write_entries(json.name("entries"));
    json.name("libraries").array(names);
    json.name("areas").array(stats::kAreaNames);
  });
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
  reply_with_object(reply, [](stats::JsonWriter& json) {
    json.members({{"path", is_tracing ? stats::JsonValue(trace_path()) : nullptr},
                  {"lines", trace_lines()},
                  {"failure", stats::JsonValue::null_if_empty(trace_failure())},
                  {"excluded_area", is_area_monitored("young") ? stats::JsonValue(nullptr) : "young"}});
  });
});

}  // namespace
}  // namespace peep::vm
