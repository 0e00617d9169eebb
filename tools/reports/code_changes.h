// Which methods and lines in focus differ between two reports.
#pragma once

#include <string>
#include <vector>

#include "tools/reports/report.h"

namespace peep::tools::reports {

struct JudgedMeasure {
  ProfileId profile;
  size_t measure;

  std::string_view name() const { return kProfileKinds[profile].measures[measure].name; }
};

// Every measure that is marked as judged.
inline constexpr auto kJudgedMeasures = [] {
  std::array<JudgedMeasure, 7> judged{};
  size_t count = 0;
  for (size_t id = 0; id < kProfileKinds.size(); ++id) {
    for (size_t i = 0; i < kProfileKinds[id].measures.size(); ++i) {
      if (kProfileKinds[id].measures[i].judged) judged.at(count++) = {static_cast<ProfileId>(id), i};
    }
  }
  return judged;
}();

// In the order of kJudgedMeasures.
using JudgedCounts = std::array<int64_t, kJudgedMeasures.size()>;

struct CodeChange {
  Method method;  // With the file of the line, in a line's change.
  // A method's change has no lines. A line that only one report has is kNone in the other.
  int old_line = kNone;
  int new_line = kNone;
  std::string cause;  // Of a line: the class, or else the method out of focus, that changed most.
  JudgedCounts before{};
  JudgedCounts after{};

  int64_t change(size_t i) const { return after[i] - before[i]; }
};

struct CodeChanges {
  std::vector<CodeChange> methods;
  std::vector<CodeChange> lines;
};

// Compares the measures that both reports have. A line that only moved is not a change.
CodeChanges find_code_changes(const Report& before, const Report& after);

}  // namespace peep::tools::reports
