#include "tools/suite/baseline.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <sstream>
#include <utility>

#include "stats/plumbing/numbers.h"
#include "tools/suite/text_lines.h"

namespace peep::tools::suite {
namespace {

constexpr std::string_view kBaselineHeading = "peep test baseline ";
constexpr uint64_t kBaselineFormat = 1;
constexpr std::string_view kUsualComment = "# `peep test --update` writes this file. Commit it with the code.\n";
// The other counts are left out of a line when they are 0.
constexpr size_t kCountsAlwaysWritten = stats::suite::kBulk + 1;

struct LineFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void check_heading(std::string_view line) {
  const std::optional<uint64_t> format = line.starts_with(kBaselineHeading)
                                             ? stats::parse_integer<uint64_t>(line.substr(kBaselineHeading.size()))
                                             : std::nullopt;
  if (line.starts_with('{')) throw LineFault("this is a report, which is for `peep diff`, and not a baseline of tests");
  if (!format || *format == 0)
    throw LineFault(fmt::format("a baseline begins with '{}{}'", kBaselineHeading, kBaselineFormat));
  if (*format > kBaselineFormat) {
    throw LineFault(fmt::format("this baseline is newer than this peep, which reads up to format {}", kBaselineFormat));
  }
}

TestCounts parse_counts(const std::string& text) {
  TestCounts counts;
  std::bitset<2 * kCountNames.size()> given;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const size_t equals = word.find('=');
    const bool is_setup = word.starts_with(kSetupPrefix);
    const std::string_view name = std::string_view(word).substr(0, equals).substr(is_setup ? kSetupPrefix.size() : 0);
    const size_t index = count_index(name);
    if (equals == std::string::npos || index == kCountNames.size()) {
      throw LineFault(fmt::format("'{}' is not COUNT=NUMBER, with one of {}", word, fmt::join(kCountNames, ", ")));
    }
    const int64_t number = stats::parse_integer<int64_t>(word.substr(equals + 1)).value_or(-1);
    if (number < 0) throw LineFault(fmt::format("in '{}', the count is not a whole number of plain digits", word));
    const size_t bit = index + (is_setup ? kCountNames.size() : 0);
    if (given[bit]) throw LineFault(fmt::format("{} is there twice", word.substr(0, equals)));
    given[bit] = true;
    (is_setup ? counts.setup : counts.own)[index] = number;
  }
  for (size_t i = 0; i < kCountsAlwaysWritten; ++i) {
    if (!given[i]) throw LineFault(fmt::format("the count of {} is missing", kCountNames[i]));
  }
  return counts;
}

// A name may hold anything, so the counts start at the last that could be the first.
size_t start_of_counts(std::string_view line) {
  const std::string first = std::string(kCountNames[0]) + "=";
  for (size_t at = line.rfind(first); at != std::string_view::npos && at != 0; at = line.rfind(first, at - 1)) {
    if (line[at - 1] == ' ' || line[at - 1] == '\t') return at;
  }
  throw LineFault(fmt::format("expected a test's name and then its counts, starting with {}", first));
}

class BaselineReader {
 public:
  void read(std::string line) {
    line.erase(0, line.find_first_not_of(" \t"));
    if (line.empty()) return;
    if (line.starts_with('#')) {
      comments_ += line + "\n";
    } else if (!std::exchange(has_heading_, true)) {
      check_heading(line);
    } else if (!read_condition(line)) {
      return read_test(line);
    }
    if (!line.starts_with('#')) baseline_.first_comments += std::exchange(comments_, {});
  }

  Baseline finish() {
    if (!has_heading_) throw LineFault("the file is empty. Remove it, and run `peep test --update`");
    baseline_.last_comments = comments_;
    std::ranges::sort(baseline_.conditions.only);
    std::ranges::sort(baseline_.conditions.skip);
    return std::move(baseline_);
  }

 private:
  bool read_condition(const std::string& line) {
    const size_t space = line.find(' ');
    if (space == std::string::npos || line.find('=') != std::string::npos) return false;
    const std::string key = line.substr(0, space), value = line.substr(line.find_first_not_of(' ', space));
    Conditions& conditions = baseline_.conditions;
    if (key == "jdk") conditions.jdk = value;
    if (key == "rules") conditions.rules = value;
    if (key == "only") conditions.only.push_back(value);
    if (key == "skip") conditions.skip.push_back(value);
    return key == "jdk" || key == "rules" || key == "only" || key == "skip";
  }

  void read_test(const std::string& line) {
    const size_t counts = start_of_counts(line);
    const std::string name = line.substr(0, line.find_last_not_of(" \t", counts - 1) + 1);
    if (name.substr(name.find_last_of("])") + 1).find(" bytes=") != std::string::npos) {
      throw LineFault("this line has the counts of two tests");
    }
    const Baseline::Entry entry{parse_counts(line.substr(counts)), std::exchange(comments_, {})};
    if (!baseline_.tests.emplace(name, entry).second) throw LineFault(name + " has a line already");
  }

  Baseline baseline_;
  std::string comments_;
  bool has_heading_ = false;
};

}  // namespace

Baseline read_baseline(const std::string& path) {
  const TextLines file(path);
  BaselineReader reader;
  size_t number = 0;
  try {
    for (const std::string& line : file.lines) {
      ++number;
      reader.read(line);
    }
    Baseline baseline = reader.finish();
    baseline.has_crlf = file.has_crlf;
    return baseline;
  } catch (const LineFault& fault) {
    throw fault_at(path, std::max<size_t>(number, 1), fault.what());
  }
}

std::string baseline_text(const Baseline& baseline) {
  std::string text =
      fmt::format("{}{}{}\njdk {}\n", baseline.first_comments.empty() ? kUsualComment : baseline.first_comments,
                  kBaselineHeading, kBaselineFormat, baseline.conditions.jdk);
  text += "rules " + baseline.conditions.rules + "\n";
  for (const std::string& pattern : baseline.conditions.only) text += "only " + pattern + "\n";
  for (const std::string& pattern : baseline.conditions.skip) text += "skip " + pattern + "\n";
  text += "\n";
  for (const auto& [name, entry] : baseline.tests) {
    text += entry.comments + name;
    for (size_t i = 0; i < kCountNames.size(); ++i) {
      const int64_t count = entry.counts.own[i];
      if (count != 0 || i < kCountsAlwaysWritten) text += fmt::format(" {}={}", kCountNames[i], count);
    }
    for (size_t i = 0; i < kCountNames.size(); ++i) {
      const int64_t count = entry.counts.setup[i];
      if (count != 0) text += fmt::format(" {}{}={}", kSetupPrefix, kCountNames[i], count);
    }
    text += "\n";
  }
  text += baseline.last_comments;
  return baseline.has_crlf ? with_crlf(text) : text;
}

}  // namespace peep::tools::suite
