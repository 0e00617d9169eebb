// The options that `peep explore` and `peep test --explore` share.
#pragma once

#include "tools/commands/parsed_options.h"
#include "tools/explore/settings.h"

namespace peep::tools {

inline constexpr const char* kExpectedTime = "a time such as 30, 30s, 5m or 1h";

inline void add_debug_option(CLI::App& command) {
  command.add_option("--debug")
      ->description("Run the failure again, for a Java debugger at PORT or HOST:PORT (default 5005)")
      ->type_name("[PORT]")
      ->check([](const std::string& address) { return is_debug_address(address) ? "" : "expected PORT or HOST:PORT"; });
}

// Those of the search, which are returned, and --races with --ignore-race.
inline std::vector<CLI::Option*> add_search_options(CLI::App& command, explore::Settings& settings) {
  CLI::Option* races = command.add_flag("--races", settings.races, "A data race is a failure too");
  command.add_option("--ignore-race", settings.ignored_races, "Not one on these fields, or on what they hold")
      ->type_name("FIELD")
      ->join(',')
      ->needs(races);
  const auto take_stall = [&settings](std::string_view text) {
    settings.may_outlast_sleep = false;
    return whole_number_within(0, INT32_MAX)(text);
  };
  return {
      add_parsed_option(command, "--try", settings.tries, explore::parse_tries, explore::kExpectedTries)
          ->description("Also choose stale-reads, spurious-wakeups and timeouts, or all")
          ->type_name("LIST")
          ->join(','),
      add_parsed_option(command, "--seeds", settings.given_seeds, explore::parse_seed_range, "a range such as 1..1000")
          ->description("The seeds to try, one schedule each (default 1..1000, or all with --time)")
          ->type_name("A..B"),
      add_parsed_option(command, "--time", settings.given_seconds, explore::parse_duration, kExpectedTime)
          ->description("Stop a search after so many seconds, or 5m or 1h")
          ->type_name("TIME"),
      add_parsed_option(command, "--max-steps", settings.step_limit, whole_number_within(1, INT64_MAX),
                        "a positive number")
          ->description("A run that passes more switch points fails (default: 50000000, or more for a long program)")
          ->type_name("N"),
      add_parsed_option(command, "--stall", settings.stall_millis, take_stall, "milliseconds")
          ->description(
              "How long a run may hold threads up while sleeps and timeouts end (default: 50, and one longer sleep)")
          ->type_name("MS")};
}

}  // namespace peep::tools
