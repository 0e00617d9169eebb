// How `peep` starts the monitor's server, whose own arguments are in main.cpp.
#pragma once

#include <CLI/CLI.hpp>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "tools/plumbing/command_line.h"
#include "tools/plumbing/locations.h"
#include "tools/plumbing/process.h"

namespace peep::monitor {

inline constexpr const char* kLoopback = "127.0.0.1";

// Port 0 is any free one.
inline tools::Command server_command(const std::string& mode, const std::string& target, const std::string& host,
                                     int port) {
  const std::filesystem::path program = tools::vm_folder() / "peep-monitor";
  if (!std::filesystem::exists(program)) {
    throw std::runtime_error("the monitor is missing: there is no " + program.string() + " (./dev build makes it)");
  }
  return {program, mode, target, host, std::to_string(port)};
}

inline CLI::Option* as_port(CLI::Option* option) {
  return option->option_text("N")->transform(tools::positive_number())->check(CLI::Range(1, 65535));
}

}  // namespace peep::monitor
