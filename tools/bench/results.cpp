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
    throw std::runtime_error("expected NAME CHECKSUM NANOS as the last line, and found '" + last_line + "'");
  }
  return measurement;
}

std::vector<double> labelled_values(const std::string& output, const std::string& label) {
  std::vector<double> values;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(label + " ")) values.push_back(std::stod(line.substr(label.size())));
  }
  if (values.empty()) throw std::runtime_error("expected a line that starts with '" + label + "'");
  return values;
}

std::vector<Pause> parse_pauses(const std::string& log) {
  std::vector<Pause> pauses;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    if (line.find(" Pause ") == std::string::npos) continue;
    pauses.push_back({line.find(" Pause Full ") != std::string::npos, std::stod(line.substr(line.rfind(' ')))});
  }
  return pauses;
}

double geometric_mean(const std::vector<double>& values) {
  if (values.empty()) throw std::runtime_error("nothing was measured");
  double log_sum = 0;
  for (const double value : values) log_sum += std::log(value);
  return std::exp(log_sum / static_cast<double>(values.size()));
}

double median(std::vector<double> values) {
  if (values.empty()) throw std::runtime_error("nothing was measured");
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

bool Target::is_met_by(double value) const {
  if (kind == kAtLeast) return value >= bound;
  return kind == kAtMost ? value <= bound : value < bound;
}

std::string table_header() { return "| Row | Peep | Peer | Measured | Target | Met |\n|---|--:|--:|--:|---|---|\n"; }

std::string table_row(const Row& row) {
  std::string target;
  std::string verdict;
  if (row.target) {
    constexpr const char* kWords[] = {"at least", "at most", "under"};
    target = fmt::format("{} {:g}{}", kWords[row.target->kind], row.target->bound, row.unit);
    verdict = row.target->is_met_by(row.measured) ? "yes" : "**no**";
  }
  return fmt::format("| {} | {} | {} | {:.2f}{} | {} | {} |\n", row.name, row.peep, row.peer, row.measured, row.unit,
                     target, verdict);
}

}  // namespace peep::tools::bench
