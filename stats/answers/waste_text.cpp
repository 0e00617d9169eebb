#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "stats/answers/answers.h"
#include "stats/answers/parts.h"
#include "stats/plumbing/numbers.h"

namespace peep::stats {
namespace {

using namespace answers;

std::string describe_waste(const json& row) {
  const uint64_t count = number_at(row, "count");
  std::string noun = text_at(row, "kind");
  std::ranges::replace(noun, '_', ' ');
  noun.pop_back();
  const json& example = row.at("example");
  std::string text = fmt::format("\n{}: {} in {}\n  such as {}", text_at(row, "owner"), size_at(row, "saving_bytes"),
                                 counted(count, noun), describe_object(example));
  if (example.contains("equals")) text += fmt::format(", of which the heap has {}", number_at(example, "equals"));
  if (row.contains("slots")) {
    const auto mean = [&](const char* key) { return row.at(key).get<double>() / static_cast<double>(count); };
    text += fmt::format("; on average {:.10g} of {:.0f} slots are used", std::round(10 * mean("used_slots")) / 10,
                        mean("slots"));
  }
  return text + "\n" + describe_births(row);
}

}  // namespace

std::string format_waste(const std::string& answer) {
  const json waste = json::parse(answer);
  const json& rows = waste.at("rows");
  std::string text = fmt::format("{} could be saved, of {} in reachable objects{}\n", size_at(waste, "saving_bytes"),
                                 size_at(waste, "bytes"), describe_scope(waste));
  uint64_t bytes_left = number_at(waste, "saving_bytes");
  for (const json& row : rows) {
    text += describe_waste(row);
    bytes_left -= number_at(row, "saving_bytes");
  }
  if (const uint64_t left = number_at(waste, "row_count") - rows.size(); left != 0) {
    text += fmt::format("\nNot shown: {} of {}. --limit N shows more.\n", counted(left, "finding"),
                        format_memory_size(static_cast<double>(bytes_left)));
  }
  return text;
}

}  // namespace peep::stats
