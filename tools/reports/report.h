// What `peep run --report` wrote. docs/reports.md has the format.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "stats/counters/counters.h"

namespace peep::tools::reports {

inline constexpr int kNone = -1;  // For an index or a line.

// One of the numbers in a profile's rows.
struct Measure {
  std::string_view name;
  std::string_view unit;  // As pprof spells it.
  bool judged = false;    // By `peep diff`.
  bool optional = false;  // Older reports lack it. It is its profile's last.

  bool is_time() const { return unit == "nanoseconds"; }
};

inline constexpr Measure kAllocMeasures[] = {{"objects", "count", true},    {"bytes", "bytes", true},
                                             {"survived_objects", "count"}, {"survived_bytes", "bytes"},
                                             {"live_objects", "count"},     {"live_bytes", "bytes"}};
// A report has one count of calls. In a row of the own code of a method in focus those are its entries, and in any
// other they are the entries of whatever methods out of focus ran, so the reader tells them apart.
inline constexpr Measure kBytecodeMeasures[] = {
    {"bytecodes", "count", true}, {"calls", "count"}, {"unmonitored_calls", "count"}, {"bulk", "count", true, true}};
inline constexpr Measure kThrowMeasures[] = {{"throws", "count", true}};
inline constexpr Measure kLockMeasures[] = {{"acquisitions", "count", true},
                                            {"blocked", "count", true},
                                            {"held_nanos", "nanoseconds"},
                                            {"waited_nanos", "nanoseconds", false, true}};
inline constexpr size_t kBlocked = 1, kWaited = 3;
inline constexpr Measure kLifetimeMeasures[] = {
    {"bytes", "bytes"},          {"objects", "count"},      {"died_objects", "count"},   {"age_kib", "kilobytes"},
    {"promoted_bytes", "bytes"}, {"peak_bytes", "bytes"},   {"unread_objects", "count"}, {"local_objects", "count"},
    {"jit_bytes", "bytes"},      {"unread_bytes", "bytes"}, {"local_bytes", "bytes"}};
// Only a sum of ages can be added up, and only their mean says anything.
inline constexpr size_t kDied = 2, kAge = 3;
inline constexpr std::string_view kMeanAge = "mean_age";
inline constexpr Measure kTimeMeasures[] = {{"samples", "count"}, {"nanos", "nanoseconds"}};

struct ProfileKind {
  std::string_view name;
  std::span<const Measure> measures;
  bool has_class;
};

enum ProfileId : uint8_t { kAlloc, kBytecodes, kThrows, kLocks, kTime, kLifetimes };

// Indexed by ProfileId.
inline constexpr std::array kProfileKinds = {
    ProfileKind{"alloc", kAllocMeasures, true},  ProfileKind{"bytecodes", kBytecodeMeasures, false},
    ProfileKind{"throws", kThrowMeasures, true}, ProfileKind{"locks", kLockMeasures, true},
    ProfileKind{"time", kTimeMeasures, false},   ProfileKind{"lifetimes", kLifetimeMeasures, true}};

// A number for each measure of a profile, in its order.
using Amounts = std::array<int64_t, std::size(kLifetimeMeasures)>;

// In bytes, for amounts of the lifetimes profile. Nothing if no object died.
inline std::optional<int64_t> mean_age(const Amounts& amounts) {
  if (amounts[kDied] == 0) return std::nullopt;
  return static_cast<int64_t>(std::min<__int128>(__int128{amounts[kAge]} * 1024 / amounts[kDied], INT64_MAX));
}

template <size_t kSize>
void add_to(std::array<int64_t, kSize>& sum, const std::array<int64_t, kSize>& more) {
  for (size_t i = 0; i < sum.size(); ++i) sum[i] += more[i];
}

struct Method {
  std::string class_name;
  std::string name;
  std::string descriptor;
  std::string file;

  std::string full_name() const { return class_name.empty() ? name : class_name + "." + name; }
};

struct Stack {
  int parent = kNone;
  int method = kNone;
};

struct Site {
  int method = kNone;
  int line = kNone;
  int other_file = kNone;  // An index in Report::names, if the line is not in the method's file.

  auto operator<=>(const Site&) const = default;  // NOLINT(modernize-use-nullptr): its hidden 0 is no pointer.
};

struct Row {
  int stack = kNone;
  int line = kNone;
  int via = kNone;
  bool linkage = false;
  Site other_site;  // Where a throw was caught, or where a lock's holder took it.
  int holder_stack = kNone;
  // Indices in Report::names.
  int other_file = kNone;
  int class_name = kNone;
  int lock_kind = kNone;
  int waiter = kNone;
  int holder = kNone;
  Amounts amounts{};
};

// Linkage falls on whichever line happens to come first, and what has no caller in focus is mostly start-up.
inline bool is_own_work(const Row& row) { return row.stack != kNone && !row.linkage; }

struct Profile {
  std::vector<Row> rows;  // Rows with equal keys may repeat.
  Amounts total{};
  bool lacks_optional_measure = false;
};

inline constexpr std::array<std::string_view, 7> kRegionCounts = {"objects", "bytes",     "throws", "branches",
                                                                  "blocked", "bytecodes", "bulk"};

struct Region {
  using Counts = std::array<std::optional<int64_t>, kRegionCounts.size()>;

  int64_t entries = 0;
  Counts counts;
  Counts linkage;
};

// What a report does not say is empty.
struct Run {
  std::string peep;
  std::string jdk;
  std::string seed;
  std::string intrinsics;
  std::string linkage;
  std::string command;
  std::vector<std::string> only;
  std::vector<std::string> skip;
  std::vector<std::string> agents;
  std::vector<std::string> agent_options;  // a digest for each
  std::vector<std::string> outside;
  std::vector<std::string> disturbed;
  bool truncated = false;
  bool incomplete = false;
  bool running = false;
};

inline constexpr std::string_view kOutOfFocus = "(unmonitored)";
inline constexpr std::string_view kLinkage = "(linkage)";

// "File.java:12", or as much of that as is known.
inline std::string source_position(const std::string& file, int line) {
  if (line == kNone) return file;
  return (file.empty() ? "line " : file + ":") + std::to_string(line);
}

// Every index is in range, and a stack's parent comes before it. No amount is negative and each total fits in 63 bits,
// so no sum of rows overflows. Indices lead only to the first of equal methods.
struct Report {
  std::string path;
  std::array<std::optional<int64_t>, stats::kTagCount> counters;
  Run run;
  std::map<std::string, Region> regions;
  std::vector<Method> methods;
  std::vector<Stack> stacks;
  std::vector<std::string> names;
  std::array<std::optional<Profile>, kProfileKinds.size()> profiles;

  // Those that this report has, at their usual indices.
  std::span<const Measure> measures_of(ProfileId id) const {
    if (!profiles[id]) return {};
    const std::span<const Measure> all = kProfileKinds[id].measures;
    return all.first(all.size() - (profiles[id]->lacks_optional_measure ? 1 : 0));
  }
  bool has_measure(ProfileId id, size_t measure) const { return measure < measures_of(id).size(); }

  Site site_of(const Row& row) const {
    return row.stack == kNone ? Site{} : Site{stacks[row.stack].method, row.line, row.other_file};
  }
  // The site must have a method.
  const std::string& file_of(Site site) const {
    return site.other_file == kNone ? methods[site.method].file : names[site.other_file];
  }
  std::string position_of(Site site) const {
    return site.method == kNone ? "" : source_position(file_of(site), site.line);
  }
  std::string name(int index) const { return index == kNone ? "" : names[index]; }
  std::string method_name(int index) const { return index == kNone ? "" : methods[index].full_name(); }
};

// Throws a std::runtime_error that names the file and its fault.
Report read_report(const std::string& path);
// The same for one that is no file.
Report parse_report(std::string text, const std::string& name);

}  // namespace peep::tools::reports
