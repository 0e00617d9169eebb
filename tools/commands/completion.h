#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

namespace peep::tools {

// Answers `peep --complete WORD...` for the scripts in packaging/. The words are those after `peep`, up to the one that
// is being typed. Prints a line for each candidate, with a tab before its description. Returns the exit status: 0, or 1
// if the shell should offer file names too.
int print_completions(const CLI::App& app, std::vector<std::string> words);

}  // namespace peep::tools
