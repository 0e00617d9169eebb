#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace peep::tools::bench {

// What a benchmark prints as its last line: NAME CHECKSUM ELAPSED_NANOS.
struct Measurement {
  std::string checksum;
  int64_t nanos = 0;
};

// Throws std::runtime_error if `output` does not end in such a line.
Measurement parse_measurement(const std::string& output);

// One benchmark's best times.
struct Comparison {
  std::string name;
  int64_t peep_nanos = INT64_MAX;
  int64_t hotspot_nanos = INT64_MAX;

  // Keeps each VM's better time. Throws std::runtime_error if they computed different answers.
  void add_round(const Measurement& peep, const Measurement& hotspot);

  // Above 1 when Peep is faster.
  double speedup() const { return static_cast<double>(hotspot_nanos) / static_cast<double>(peep_nanos); }
};

double geometric_mean_speedup(const std::vector<Comparison>& comparisons);

std::string table_header();
std::string table_row(const Comparison& comparison);
std::string table_footer(const std::vector<Comparison>& comparisons);

}  // namespace peep::tools::bench
