#include "tools/bench/results.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>

namespace peep::tools::bench {

Measurement parse_measurement(const std::string& output) {
  const std::string trimmed = output.substr(0, output.find_last_not_of('\n') + 1);
  const std::string last_line = trimmed.substr(trimmed.rfind('\n') + 1);
  std::istringstream fields(last_line);
  std::string name;
  Measurement measurement;
  if (!(fields >> name >> measurement.checksum >> measurement.nanos) || !fields.eof() || measurement.nanos <= 0) {
    throw std::runtime_error("expected NAME CHECKSUM ELAPSED_NANOS as the last line, and found '" + last_line + "'");
  }
  return measurement;
}

void Comparison::add_round(const Measurement& peep, const Measurement& hotspot) {
  if (peep.checksum != hotspot.checksum) {
    throw std::runtime_error(
        fmt::format("{} has checksum {} on Peep and {} on HotSpot", name, peep.checksum, hotspot.checksum));
  }
  peep_nanos = std::min(peep_nanos, peep.nanos);
  hotspot_nanos = std::min(hotspot_nanos, hotspot.nanos);
}

double geometric_mean_speedup(const std::vector<Comparison>& comparisons) {
  double log_sum = 0;
  for (const Comparison& comparison : comparisons) log_sum += std::log(comparison.speedup());
  return std::exp(log_sum / static_cast<double>(comparisons.size()));
}

std::string table_header() {
  return fmt::format("{:<24}{:>12}{:>12}{:>10}\n", "Benchmark", "Peep ms", "HotSpot ms", "Speedup");
}

std::string table_row(const Comparison& comparison) {
  return fmt::format("{:<24}{:>12.1f}{:>12.1f}{:>9.2f}x\n", comparison.name, comparison.peep_nanos / 1e6,
                     comparison.hotspot_nanos / 1e6, comparison.speedup());
}

std::string table_footer(const std::vector<Comparison>& comparisons) {
  return fmt::format("{:<48}{:>9.2f}x\n", "Geometric mean", geometric_mean_speedup(comparisons));
}

}  // namespace peep::tools::bench
