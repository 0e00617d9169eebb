// What the commands that run many forks have in common.
#pragma once

#include <sched.h>

#include <optional>
#include <string>
#include <string_view>

#include "stats/plumbing/numbers.h"
#include "tools/plumbing/command_line.h"

namespace peep::tools {

inline int usable_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

// An option whose text goes through `parse`, which returns nothing if it is wrong.
template <class Target, class Parse>
CLI::Option* add_parsed_option(CLI::App& command, const char* name, Target& target, Parse parse, const char* expected) {
  return command.add_option_function<std::string>(name, [=, &target](const std::string& text) {
    const auto value = parse(text);
    if (!value) throw CLI::ValidationError(name, std::string("expected ") + expected + ", not '" + text + "'");
    target = *value;
  });
}

inline auto whole_number_within(uint64_t least, uint64_t most) {
  return [=](std::string_view text) {
    const std::optional<uint64_t> value = stats::parse_integer<uint64_t>(text);
    return value && least <= *value && *value <= most ? value : std::nullopt;
  };
}

}  // namespace peep::tools
