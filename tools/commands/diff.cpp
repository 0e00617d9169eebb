#include <memory>
#include <stdexcept>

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
  peep diff baseline.json new.json --max-increase 2%)";

constexpr size_t kDiffRows = 10;

struct DiffOptions {
  std::string old_path;
  std::string new_path;
  std::string budget = "0%";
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

void diff(const DiffOptions& options) {
  const std::optional<reports::Budget> budget = reports::Budget::parse(options.budget);
  if (!budget) {
    throw CLI::ValidationError("--max-increase: expected a percentage such as 0%, 2% or 0.5%, not '" + options.budget +
                               "'");
  }
  const reports::Report before = reports::read_report(options.old_path);
  const reports::Report after = reports::read_report(options.new_path);
  const reports::Comparison comparison = reports::compare_reports(before, after, *budget);
  stats::print_output(format_diff(comparison, options));
  for (const std::string& warning : comparison.warnings) stats::print_message("warning: " + warning);
  if (comparison.count_past_budget() > 0) throw std::runtime_error(reports::describe_failure(comparison));
}

const Subcommand kDiff([](CLI::App& app) {
  const auto options = std::make_shared<DiffOptions>();
  CLI::App* command = app.add_subcommand("diff", "Compare two reports, and fail if the counts grew past a budget");
  command->add_option("OLD", options->old_path, "The baseline's report")->type_name("")->required();
  command->add_option("NEW", options->new_path, "The report to judge")->type_name("")->required();
  command->add_option("--max-increase", options->budget, "How much each count may grow (default 0%)")
      ->option_text("P%");
  CLI::Option* format = command->add_option("--format", options->format, "table (the default), markdown or json");
  format->option_text("FORMAT")->check(CLI::IsMember({"table", "markdown", "json"}));
  command->add_flag("--json", options->json, "The same as --format json")->excludes(format);
  options->limit.add_options(*command, "List N methods and N lines each way (10 by default; all in JSON)");
  command->footer(kDiffFooter)->callback([options] { diff(*options); });
});

}  // namespace
}  // namespace peep::tools
