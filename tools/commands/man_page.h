#pragma once

#include <CLI/CLI.hpp>

namespace peep::tools {

// Adds the hidden flag --man-page, with which the build writes peep(1) from the commands' definitions.
void add_man_page_flag(CLI::App& app);

}  // namespace peep::tools
