#include <fmt/core.h>

#include "stats/answers/answers.h"
#include "stats/answers/parts.h"
#include "stats/plumbing/numbers.h"

namespace peep::stats {
namespace {

using namespace answers;

std::string describe_sizes(const json& group) {
  const std::string sizes =
      fmt::format("{} bytes, retaining {}", number_at(group, "bytes"), number_at(group, "retained_bytes"));
  return group.value("off_heap_bytes", uint64_t{0}) == 0
             ? sizes
             : fmt::format("{} ({} off the heap)", sizes, size_at(group, "off_heap_bytes"));
}

std::string describe_age(const json& age) {
  const auto [fewest, most] = age.at("collections").get<std::pair<uint64_t, uint64_t>>();
  const auto [shortest, longest] = age.at("millis").get<std::pair<uint64_t, uint64_t>>();
  // Both bounds are rounded outwards, to tenths of a second.
  const auto seconds = [](uint64_t tenths) { return fmt::format("{}.{}", tenths / 10, tenths % 10); };
  return fmt::format("{}{}, {} {} s", fewest == most ? "" : fmt::format("{} to ", fewest), counted(most, "collection"),
                     shortest < 100 ? "under" : seconds(shortest / 100) + " to", seconds((longest + 99) / 100));
}

std::string describe_path(const json& path) {
  std::string text = fmt::format("\n{}, {}{}", counted(number_at(path, "count"), "instance"), describe_sizes(path),
                                 describe_strength(path));
  const std::string oldest = describe_age(path.at("oldest"));
  const std::string youngest = describe_age(path.at("youngest"));
  text += oldest == youngest ? fmt::format("\n  age: {}\n", oldest)
                             : fmt::format("\n  oldest: {}; youngest: {}\n", oldest, youngest);
  return text + describe_births(path) + describe_root_and_steps(path);
}

}  // namespace

std::string format_why(const std::string& answer) {
  const json why = json::parse(answer);
  const json& live = why.at("strong");
  std::string text =
      fmt::format("{}{}: {}{}", text_at(why, "class"), why.at("subclasses").get<bool>() ? " and its subtypes" : "",
                  counted(number_at(live, "count"), "live instance"), describe_scope(why));
  text += number_at(live, "count") == 0 ? "\n" : ", " + describe_sizes(live) + "\n";
  for (const auto& [key, holders] : kWeakerStrengths) {
    const uint64_t count = number_at(why.at(key), "count");
    if (count != 0) text += fmt::format("  and {} held only by {}, {}\n", count, holders, describe_sizes(why.at(key)));
  }
  const uint64_t garbage = number_at(why.at("unreachable"), "count");
  if (garbage != 0) text += fmt::format("  and {} unreachable, not yet collected\n", garbage);

  uint64_t instances_left = number_at(why, "count") - garbage;
  for (const json& path : why.at("paths")) {
    text += describe_path(path);
    instances_left -= number_at(path, "count");
  }
  if (const uint64_t paths_left = number_at(why, "path_count") - why.at("paths").size(); paths_left != 0) {
    text += fmt::format("\nNot shown: {} to {}. --paths N shows more.\n", counted(paths_left, "path"),
                        counted(instances_left, "instance"));
  }
  return why.at("paths").empty() ? text : text + advise_on_sites(why);
}

std::string format_why_one(const std::string& answer) {
  const json why = json::parse(answer);
  const json& path = why.at("paths").at(0);
  std::string text = fmt::format("It is a {}, retains {} bytes{}.\n", text_at(why, "class"),
                                 number_at(path, "retained_bytes"), describe_strength(path));
  for (const json& site : path.at("born")) {
    if (!site.contains("area")) text += fmt::format("  born {}\n", describe_place(site));
  }
  text += describe_root_and_steps(path);
  text.pop_back();
  return text;
}

}  // namespace peep::stats
