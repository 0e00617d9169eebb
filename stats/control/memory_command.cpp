#include "stats/control/memory_command.h"

#include <algorithm>
#include <stdexcept>

#include "stats/plumbing/numbers.h"

namespace peep::stats {
namespace {

constexpr std::string_view kMemoryVerbs[] = {"collect", "check", "trim", "swap-out", "set", "lock", "unlock", "info"};
constexpr std::string_view kMemoryCollections[] = {"partial", "full", "strings", "classes"};
constexpr std::string_view kMemorySettings[] = {"allowed-memory-percent", "collect-memory-percent",
                                                "overhead-percent-exit"};
constexpr uint32_t kLargestPercents[] = {10'000, 100, 100};
constexpr std::string_view kMemoryReports[] = {"arrays", "areas",   "objects",     "classes", "layouts", "config",
                                               "map",    "modules", "module-ages", "refs",    "all"};

// An empty word is one that is missing.
[[noreturn]] void expect_instead_of(std::string_view word, std::string expected) {
  if (!word.empty()) expected.append(", not '").append(word).append("'");
  throw std::runtime_error(expected.insert(0, "expected "));
}

size_t choose_word(std::string_view word, std::span<const std::string_view> choices, std::string_view what) {
  const auto found = std::ranges::find(choices, word);
  if (found != choices.end()) return found - choices.begin();
  std::string expected(what);
  for (const std::string_view& choice : choices)
    expected.append(&choice == choices.data() ? " (" : ", ").append(choice);
  expect_instead_of(word, expected.append(")"));
}

uint32_t read_percent(std::string_view word, uint32_t largest) {
  const std::optional<uint32_t> value = parse_integer<uint32_t>(word);
  if (!value || *value > largest) expect_instead_of(word, "a whole number from 0 to " + std::to_string(largest));
  return *value;
}

std::string_view take_word(std::span<const std::string>& words) {
  if (words.empty()) return {};
  const std::string_view word = words.front();
  words = words.subspan(1);
  return word;
}

}  // namespace

MemoryCommand MemoryCommand::parse(std::span<const std::string> words) {
  MemoryCommand command;
  command.verb = static_cast<Verb>(choose_word(take_word(words), kMemoryVerbs, "a command"));
  if (command.verb == Verb::collect) {
    command.collection = static_cast<Collection>(choose_word(take_word(words), kMemoryCollections, "a collection"));
  } else if (command.verb == Verb::set) {
    const size_t setting = choose_word(take_word(words), kMemorySettings, "a setting");
    command.setting = static_cast<Setting>(setting);
    command.percent = read_percent(take_word(words), kLargestPercents[setting]);
  } else if (command.verb == Verb::swap_out) {
    command.names = words.first(words.empty() ? 0 : 1);
    if (take_word(words).empty()) expect_instead_of({}, "a class, --coldest or --all");
  } else if (command.verb == Verb::info) {
    command.info = static_cast<Info>(choose_word(take_word(words), kMemoryReports, "a report"));
    if (command.info == Info::objects || command.info == Info::layouts || command.info == Info::refs) {
      command.names = words;
      words = {};
    }
    if (command.info == Info::refs) {
      std::span<const std::string> areas = command.names;
      do {
        area_named(take_word(areas));
      } while (!areas.empty());
    }
  }
  if (!words.empty()) expect_instead_of(words.front(), "the end of the command");
  return command;
}

Area area_named(std::string_view name) { return static_cast<Area>(choose_word(name, kAreaNames, "an area")); }

std::string_view name_of(MemoryCommand::Setting setting) { return kMemorySettings[static_cast<size_t>(setting)]; }

}  // namespace peep::stats
