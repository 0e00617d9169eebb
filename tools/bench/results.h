#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace peep::tools::bench {

// What a benchmark prints as its last line: NAME CHECKSUM NANOS.
struct Measurement {
  std::string checksum;
  int64_t nanos = 0;
};

// Throws std::runtime_error if `output` does not end in such a line.
Measurement parse_measurement(const std::string& output);

// The N of each line of `output` that reads "LABEL N". Throws std::runtime_error if there is none.
std::vector<double> labelled_values(const std::string& output, const std::string& label);

struct Pause {
  bool is_full = false;
  double millis = 0;
};

// The collections in a log that `peep run --log gc` wrote.
std::vector<Pause> parse_pauses(const std::string& log);

// Both throw std::runtime_error if there are no values.
double geometric_mean(const std::vector<double>& values);
double median(std::vector<double> values);

struct Target {
  enum Kind { kAtLeast, kAtMost, kUnder } kind;
  double bound;

  bool is_met_by(double value) const;
};

struct Row {
  std::string name;
  std::string peep = {};
  std::string peer = {};
  double measured = 0;
  std::string unit = "x";
  std::optional<Target> target = {};
};

// In Markdown.
std::string table_header();
std::string table_row(const Row& row);

}  // namespace peep::tools::bench
