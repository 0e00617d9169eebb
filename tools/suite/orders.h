// The runner's orders, and what a fork says as it carries one out. Each order and note is a list of texts.
//
//   list SCOPE…        missing ARTIFACT…, or else any unloadable CLASS REASON, and for each test or template
//                      found ID NAME CLASS ROOT-CLASS ["template"] ["shared"]
//   run CLASS ID…      invocation ID LABEL; started ID; finished ID; failed ID TRACE; skipped ID REASON;
//                      marked ID SEEDS TIME TRIES RACES IGNORED STALL, for @Explore; and from the VM: threads; race
//                      REPORT
//   enumerate CLASS ID the same, for a template, but its invocations are skipped if that can be done
//   locate CLASS…      for each that there is: located CLASS FOLDER-OR-JAR, or `missing` or `unloadable` as above
//   print CLASS…       no note, but line prints
//
// The last note is `done`, or `error TRACE`. An ID is JUnit's unique id, which begins with that of its container.
#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "stats/suite/protocol.h"
#include "tools/reports/report.h"

namespace peep::tools::suite {

using Fields = std::vector<std::string>;
using stats::suite::Counts;
using stats::suite::kCountNames;

// The size of kCountNames if it is not there.
inline size_t count_index(std::string_view name) { return std::ranges::find(kCountNames, name) - kCountNames.begin(); }

struct LineWork {
  const reports::Method* method;  // which lasts as long as the process, and is the only one that equals it
  int32_t line;
  bool is_setup;
  Counts counts;
};

struct Note {
  Fields fields;
  std::vector<LineWork> work_before{};  // since the last note
};

struct MethodPrints {
  std::string class_name, name;
  std::vector<stats::suite::LinePrint> lines;
};

// What it takes to run a failure again for a debugger.
struct Rerun {
  Fields order;
  std::string fingerprint;  // of its first exception, if it had one
};

struct Reply {
  Fields order;
  std::vector<Note> notes;
  std::vector<MethodPrints> prints;
  std::set<std::string> outside;
  std::optional<std::set<std::string>> unmatched;
  std::string breakdown;  // why the fork did not get to its end, if it did not
  bool is_out_of_time = false;
  double seconds = 0;
  std::string output;  // the end of what it wrote, to either stream
};

}  // namespace peep::tools::suite
