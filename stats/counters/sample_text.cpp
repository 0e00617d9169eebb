#include "stats/counters/sample_text.h"

#include <cinttypes>
#include <cstdio>

#include "stats/plumbing/json_writer.h"
#include "stats/plumbing/numbers.h"

namespace peep::stats {
namespace {

std::string unit_suffix(Unit unit, int64_t value) {
  switch (unit) {
    case Unit::milliseconds:
      return " ms";
    case Unit::bytes:
      return value > -1024 && value < 1024 ? " bytes"
                                           : " bytes (" + format_memory_size(static_cast<double>(value)) + ")";
    case Unit::words:
      return " words";
    case Unit::count:
      break;
  }
  return "";
}

}  // namespace

std::string format_row(std::string_view name, int64_t value, Unit unit) {
  char columns[64];
  std::snprintf(columns, sizeof columns, "%-24.*s %15" PRId64, static_cast<int>(name.size()), name.data(), value);
  return columns + unit_suffix(unit, value) + "\n";
}

std::string format_table(const Sample& sample) {
  std::string table;
  for (const Counter& counter : kCounters) table += format_row(counter.name, sample[counter.tag], counter.unit);
  return table;
}

void write_counter_members(JsonWriter& json, const Sample& sample) {
  for (const Counter& counter : kCounters) json.member(counter.name, sample[counter.tag]);
}

}  // namespace peep::stats
