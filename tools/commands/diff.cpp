#include <fmt/format.h>

#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "tools/commands/commands.h"
#include "tools/commands/row_limit.h"
#include "tools/reports/comparison_text.h"

namespace peep::tools {
namespace {

constexpr const char* kDiffFooter =
    R"(It exits 1 when a count of a region, or a total of the monitored code, grew past the budget. Times, the
counters, linkage and unmonitored code are shown and never judged.

Example:
  peep run --seed 1 --profile alloc --only 'com.acme.*' --report new.json -jar app.jar
  peep diff baseline.json new.json --budget bytes=0%,bytecodes=2%)";

constexpr size_t kDiffRows = 10;

struct DiffOptions {
  std::string old_path;
  std::string new_path;
  std::vector<std::string> budgets;
  std::optional<std::string> max_increase;
  std::string format = "table";
  bool json = false;
  RowLimit limit;
};

std::string format_diff(const reports::Comparison& comparison, const DiffOptions& options) {
  if (options.json || options.format == "json") {
    return reports::comparison_as_json(comparison, options.limit.rows_or(reports::kAllRows));
  }
  const size_t rows = options.limit.rows_or(kDiffRows);
  return options.format == "markdown" ? reports::comparison_as_markdown(comparison, rows)
                                      : reports::comparison_as_text(comparison, rows);
}

reports::Budgets diff_budgets(const DiffOptions& options) {
  std::vector<std::string> lists = options.budgets;
  if (const std::optional<std::string>& bare = options.max_increase) {
    if (!reports::Budget::parse(*bare)) {
      throw CLI::ValidationError("--max-increase: expected a percentage such as 0%, 2% or 0.5%, not '" + *bare + "'");
    }
    lists.push_back(*bare);
  }
  if (lists.empty()) return {};
  try {
    return reports::Budgets::parse(fmt::format("{}", fmt::join(lists, ",")), reports::judged_count_names());
  } catch (const std::runtime_error& error) {
    throw CLI::ValidationError(std::string("--budget: ") + error.what());
  }
}

void diff(const DiffOptions& options) {
  const reports::Budgets budgets = diff_budgets(options);
  reports::Report before = reports::read_report(options.old_path);
  reports::Report after = reports::read_report(options.new_path);
  reports::keep_shared_lock_kinds(before, after);
  const reports::Comparison comparison = reports::compare_reports(before, after, budgets);
  stats::print_output(format_diff(comparison, options));
  for (const std::string& warning : comparison.warnings) stats::print_message("warning: " + warning);
  if (comparison.count_past_budget() > 0) throw std::runtime_error(reports::describe_failure(comparison));
}

const Subcommand kDiff([](CLI::App& app) {
  const auto options = std::make_shared<DiffOptions>();
  CLI::App* command = app.add_subcommand("diff", "Compare two reports, and fail if the counts grew past a budget");
  command->add_option("OLD", options->old_path, "The baseline's report")->type_name("")->required();
  command->add_option("NEW", options->new_path, "The report to judge")->type_name("")->required();
  command->add_option("--budget", options->budgets, "How much counts may grow, such as 1%,bytes=0% (default 0%)")
      ->option_text("[COUNT=]P%,...")
      ->allow_extra_args(false);
  command->add_option("--max-increase", options->max_increase, "The same as --budget P%")->option_text("P%");
  CLI::Option* format = command->add_option("--format", options->format, "table (the default), markdown or json");
  format->option_text("FORMAT")->check(CLI::IsMember({"table", "markdown", "json"}));
  command->add_flag("--json", options->json, "The same as --format json")->excludes(format);
  options->limit.add_options(*command, "List N methods and N lines each way (10 by default; all in JSON)");
  command->footer(kDiffFooter)->callback([options] { diff(*options); });
});

}  // namespace
}  // namespace peep::tools
