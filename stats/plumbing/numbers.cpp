#include "stats/plumbing/numbers.h"

#include <cmath>
#include <cstdio>
#include <iterator>

namespace peep::stats {

std::string counted(uint64_t count, std::string_view noun) {
  return (std::to_string(count) + " ").append(noun).append(count == 1 ? "" : noun.ends_with('s') ? "es" : "s");
}

std::string format_memory_size(double bytes) {
  constexpr const char* kUnits[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  size_t unit = 0;
  for (; std::abs(bytes) >= 1024 && unit + 1 < std::size(kUnits); ++unit) bytes /= 1024;
  char text[32];
  std::snprintf(text, sizeof text, "%.*f %s", unit == 0 ? 0 : 1, bytes, kUnits[unit]);
  return text;
}

}  // namespace peep::stats
