#pragma once

#include "tools/commands/commands.h"
#include "tools/reports/view.h"

namespace peep::tools {

// The options --limit and --all of the commands that read reports.
class RowLimit {
 public:
  void add_options(CLI::App& command, const std::string& description) {
    CLI::Option* limit = command.add_option("--limit", rows_, description);
    limit->option_text("N")->transform(positive_number());
    command.add_flag("--all", all_, "List every row")->excludes(limit);
  }

  bool is_given() const { return rows_ > 0; }
  size_t rows_or(size_t usual) const { return all_ ? reports::kAllRows : is_given() ? rows_ : usual; }

 private:
  size_t rows_ = 0;
  bool all_ = false;
};

}  // namespace peep::tools
