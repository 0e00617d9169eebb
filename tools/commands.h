#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

namespace peep::tools {

// Each adds a subcommand that does its work during parsing. It throws CLI::ParseError for a wrong call, and
// std::runtime_error for a failure.
void add_decode_command(CLI::App& app);
void add_heap_command(CLI::App& app);
// If `arguments` call `run`, this takes the launcher's out of them, so that the parser sees only Peep's.
void add_run_command(CLI::App& app, std::vector<std::string>& arguments);

}  // namespace peep::tools
