// The `lists` request, by which the live monitor shows and changes the focus.

#include <algorithm>
#include <set>
#include <stdexcept>

#include "stats/control/memory_command.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/profiles/places.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/instruments/requests/disturbances.h"
#include "vm/instruments/requests/requests.h"
#include "vm/runtime/classes/origin.h"

namespace peep::vm {
namespace {

FocusEntry::Kind entry_kind(const std::string& word) {
  const auto* found = std::ranges::find(FocusEntry::kKindNames, word);
  if (found == FocusEntry::kKindNames.end()) throw std::runtime_error("expected class, library or area");
  return static_cast<FocusEntry::Kind>(found - FocusEntry::kKindNames.begin());
}

void change_focus(const std::vector<std::string>& words) {
  if (profiling.bytecodes || profiling.lifetimes) {
    throw std::runtime_error(std::string("the lists cannot change under --profile ") +
                             (profiling.bytecodes ? "bytecodes" : "lifetimes") +
                             ", whose code was translated for them");
  }
  if (words.size() == 5 && words[1] == "add" && (words[3] == "monitor" || words[3] == "skip")) {
    add_focus_entry({entry_kind(words[2]), words[4], words[3] == "monitor"});
  } else if (words.size() == 4 && words[1] == "delete") {
    delete_focus_entry(entry_kind(words[2]), words[3]);
  } else {
    throw std::runtime_error("expected lists add KIND monitor|skip PATTERN, or lists delete KIND PATTERN");
  }
  review_places();
  if (profiling.allocations || profiling.throws || profiling.locks) {
    note_disturbance("the monitoring lists changed");
  }
}

void write_entries(stats::JsonWriter& json) {
  // Each search for what a pattern may mean goes through every class.
  constexpr ptrdiff_t kNewestWithAdvice = 5;
  const std::vector<FocusEntry> unmatched = unmatched_focus_entries();
  json.begin_array();
  for (const FocusEntry& entry : focus_entries()) {
    const auto found = std::ranges::find_if(
        unmatched, [&](const FocusEntry& other) { return other.kind == entry.kind && other.pattern == entry.pattern; });
    const bool matches = found == unmatched.end();
    const bool is_advised =
        !matches && entry.kind == FocusEntry::Kind::class_ && unmatched.end() - found <= kNewestWithAdvice;
    json.begin_object();
    json.members({{"kind", FocusEntry::kKindNames[static_cast<size_t>(entry.kind)]},
                  {"pattern", entry.pattern},
                  {"monitor", entry.includes},
                  {"matches", matches}});
    json.name("similar").array(is_advised ? classes_meant_by(entry.pattern) : std::vector<std::string>());
    json.end();
  }
  json.end();
}

const RequestKind kListsRequest("lists", [](const stats::Request& request, std::string& reply) {
  if (request.words.size() > 1) change_focus(request.words);
  std::set<std::string> names;
  for (const Origin& origin : origins()) names.insert(origin.name);
  reply_with_object(reply, [&](stats::JsonWriter& json) {
    write_entries(json.name("entries"));
    json.name("libraries").array(names);
    json.name("areas").array(stats::kAreaNames);
  });
});

}  // namespace
}  // namespace peep::vm
