#include "vm/instruments/races/reports.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "stats/plumbing/numbers.h"
#include "stats/plumbing/text.h"
#include "vm/instruments/profiles/methods.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/races/ignoring.h"
#include "vm/instruments/races/races.h"
#include "vm/instruments/subject/names.h"

namespace peep::vm::races {
namespace {

// Naming an object walks the heap.
constexpr size_t kMostReports = 1000;

size_t race_count = 0;

std::string describe_access(bool is_write, const std::string& thread, SiteId site, CallersId callers) {
  return fmt::format("\"{}\" {} it\n{}", stats::escape_for_terminal(thread), is_write ? "writes" : "reads",
                     format_trace(site, callers));
}

}  // namespace

void report_race(const Variable& variable, const Access& earlier, const Touch& touch) {
  auto& pairs = lasting<std::set<LinePair>>();
  const uint32_t first = stance_at(earlier.site, earlier.callers).line,
                 second = stance_at(touch.site, touch.callers).line;
  if (pairs.contains(std::minmax(first, second)) || is_ignored(variable, std::minmax(first, second))) return;
  pairs.insert(std::minmax(first, second));
  if (++race_count > kMostReports) return;

  const std::string& other = name_of_thread(earlier.thread);
  const auto [low, high] = std::minmax(name_text(first - 1), name_text(second - 1));
  const std::string report =
      fmt::format("data race on {}\n  {}  and then, with nothing to order the two, {}",
                  stats::escape_for_terminal(name_variable(variable)),
                  describe_access(earlier.is_write(), other, earlier.site, earlier.callers),
                  describe_access(touch.is_write, name_actor(current_actor()), touch.site, touch.callers));
  if (!found.is_watched()) std::fputs(("peep: " + report).c_str(), stderr);
  found({variable, touch.is_write, other, low + " " + high, report});
}

void sum_up_races() {
  static bool has_summed_up = false;
  if (found.is_watched() || std::exchange(has_summed_up, true)) return;
  std::string text = race_count != 0 ? stats::counted(race_count, "data race") : "no data race";
  if (race_count > kMostReports) text += fmt::format(", of which the first {} are shown", kMostReports);
  fmt::print(stderr, "peep: {}{}\n", text, running == nullptr ? ": the program started no thread" : "");
}

}  // namespace peep::vm::races
