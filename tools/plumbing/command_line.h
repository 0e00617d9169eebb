// What Peep's programs share in handling a command line.
#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/numbers.h"

namespace peep::tools {

inline constexpr int kExitFailure = 1;
inline constexpr int kExitWrongCall = 2;

// Accepts a positive decimal int. It drops leading zeros, which the parser would take for octal.
inline CLI::Validator positive_number() {
  const auto check = [](std::string& text) -> std::string {
    const int value = stats::parse_integer<int>(text).value_or(0);
    if (value < 1) {
      return "expected a whole number from 1 to 2147483647, not '" + text + "'";
    }
    text = std::to_string(value);
    return "";
  };
  return {check, ""};
}

inline CLI::Validator whole_number() {
  const auto check = [](const std::string& text) -> std::string {
    if (stats::parse_integer<int64_t>(text).value_or(-1) >= 0) return "";
    return "expected a whole number from 0 to " + std::to_string(INT64_MAX) + ", not '" + text + "'";
  };
  return {check, ""};
}

// Parses, which runs the chosen callback, and returns the exit status.
inline int run_app(CLI::App& app, std::vector<std::string> arguments) {
  try {
    std::reverse(arguments.begin(), arguments.end());  // CLI11 takes them from the back.
    try {
      app.parse(arguments);
    } catch (const CLI::Success& request) {
      std::ostringstream answer;  // The help or the version.
      app.exit(request, answer);
      stats::print_output(answer.str());
    }
    return 0;
  } catch (const CLI::ParseError& error) {
    std::string command = app.get_name();
    for (const CLI::App* subcommand : app.get_subcommands()) command += " " + subcommand->get_name();
    stats::print_message(std::string(error.what()) + "\nSee '" + command + " --help'.");
    return kExitWrongCall;
  } catch (const std::exception& error) {
    stats::print_message(error.what());
    return kExitFailure;
  }
}

}  // namespace peep::tools
