#include <fmt/core.h>

#include "stats/answers/answers.h"
#include "stats/answers/parts.h"
#include "stats/plumbing/numbers.h"

namespace peep::stats {
namespace {

using namespace answers;

std::string describe_amount(const json& holding) {
  std::string text = fmt::format("{} in {}", size_at(holding, "bytes"), counted(number_at(holding, "count"), "object"));
  return number_at(holding, "off_heap_bytes") == 0
             ? text
             : fmt::format("{} ({} off the heap)", text, size_at(holding, "off_heap_bytes"));
}

std::string describe_holding(const json& holding, uint64_t total) {
  const uint64_t bytes = number_at(holding, "bytes"), values = number_at(holding, "values");
  std::string text =
      fmt::format("\n{}{}: {}%, {}{}\n", text_at(holding, "holder"), values > 1 ? fmt::format(" (x {})", values) : "",
                  bytes * 100 / total, describe_amount(holding), describe_strength(holding));
  if (const uint64_t shared = bytes - number_at(holding, "retained_bytes"); shared * 100 >= bytes) {
    text += fmt::format("  of that, {} has other holders too\n", format_memory_size(static_cast<double>(shared)));
  }
  const char* joint = "  mostly: ";
  for (const json& cls : holding.at("classes")) {
    text += fmt::format("{}{} {} ({})", std::exchange(joint, ", "), number_at(cls, "count"), text_at(cls, "class"),
                        size_at(cls, "bytes"));
  }
  return text + (holding.at("classes").empty() ? "" : "\n") + describe_births(holding) +
         describe_root_and_steps(holding);
}

std::string describe_off_heap(const json& sites) {
  std::string text = sites.empty() ? "" : "\nOff the heap, by the line that asked:\n";
  for (const json& site : sites) {
    text += fmt::format("  {}: {} in {}, {} {}, {}\n", text_at(site, "area"), size_at(site, "bytes"),
                        counted(number_at(site, "count"), "block"), size_at(site, "resident_bytes"),
                        text_at(site, "area") == "mapped" ? "cached" : "resident", describe_place(site));
  }
  return text;
}

}  // namespace

std::string format_holders(const std::string& answer) {
  const json all = json::parse(answer);
  const json& holders = all.at("holders");
  std::string text = fmt::format("Reachable{}{}: {}\n", all.at("since_mark").get<bool>() ? " and" : "",
                                 describe_scope(all), describe_amount(all));
  uint64_t bytes_left = number_at(all, "bytes");
  for (const json& holding : holders) {
    text += describe_holding(holding, number_at(all, "bytes"));
    bytes_left -= number_at(holding, "bytes");
  }
  if (const uint64_t left = number_at(all, "holder_count") - holders.size(); left != 0) {
    text += fmt::format("\nNot shown: {} of {}. --paths N shows more.\n", counted(left, "holder"),
                        format_memory_size(static_cast<double>(bytes_left)));
  }
  return text + describe_off_heap(all.at("off_heap")) + advise_on_sites(all);
}

}  // namespace peep::stats
