#include "tools/reports/show.h"

#include <map>
#include <memory>

#include "tools/commands/commands.h"
#include "tools/commands/row_limit.h"

namespace peep::tools {
namespace {

constexpr const char* kShowFooter =
    R"(With no --view it shows the report's first profile, or its counters if it has none. A page shows every view.

Examples:
  peep run --seed 1 --profile alloc --report run.json -jar app.jar
  peep show run.json --view bytes
  peep show run.json --view bytes --measure live_bytes --by class
  peep show run.json --format html -o run.html)";

constexpr size_t kShowRows = 30;

struct ShowOptions {
  reports::ShowRequest request;
  std::string view;
  std::string measure;
  std::string format = "table";
  std::string grouping;
  bool json = false;
  RowLimit limit;
};

std::map<std::string, reports::ShowFormat> show_formats() {
  using enum reports::ShowFormat;
  return {{"table", table}, {"json", json}, {"folded", folded}, {"pprof", pprof}, {"html", html}};
}

std::map<std::string, reports::Grouping> show_groupings() {
  using enum reports::Grouping;
  return {{"line", line}, {"method", method}, {"class", class_name}};
}

std::vector<std::string> show_view_names() {
  std::vector<std::string> names = {"counters"};
  for (const reports::View& view : reports::kViews) names.emplace_back(view.name);
  return names;
}

reports::View show_view(const ShowOptions& options) {
  reports::View view = *std::ranges::find(reports::kViews, options.view, &reports::View::name);
  if (options.grouping == "class" && !view.kind().has_class) {
    throw CLI::ValidationError("--by class: the " + options.view + " view has no classes");
  }
  if (options.measure.empty()) return view;
  std::string known;
  for (view.measure = 0; view.measure < view.kind().measures.size(); ++view.measure) {
    if (view.measure_name() == options.measure) return view;
    known.append(known.empty() ? "" : ", ").append(view.measure_name());
  }
  throw CLI::ValidationError("--measure: the " + options.view + " view has " + known);
}

void show(const ShowOptions& options) {
  using enum reports::ShowFormat;
  reports::ShowRequest request = options.request;
  request.format = options.json ? json : show_formats().at(options.format);
  request.counters = options.view == "counters";
  request.limit = options.limit.rows_or(request.format == json ? reports::kAllRows : kShowRows);
  if (!options.grouping.empty()) request.grouping = show_groupings().at(options.grouping);
  if (!options.view.empty() && !request.counters) request.view = show_view(options);

  const bool stacks = request.format == folded || request.format == pprof;
  const bool shapes_rows = options.limit.is_given() || !options.grouping.empty();
  if (stacks && shapes_rows) {
    throw CLI::ValidationError("--format " + options.format + " has every stack, so it takes no --limit or --by");
  }
  if (request.counters && (stacks || shapes_rows || !options.measure.empty())) {
    throw CLI::ValidationError(
        "the counters view is no profile, so it takes no folded, pprof, --measure, --by or --limit");
  }
  if (request.format == pprof && request.output_path.empty() && isatty(STDOUT_FILENO) != 0) {
    throw CLI::ValidationError("--format pprof is binary; add -o FILE");
  }
  reports::show_report(request);
}

const Subcommand kShow([](CLI::App& app) {
  const auto options = std::make_shared<ShowOptions>();
  CLI::App* command = app.add_subcommand("show", "Print a report as a table, folded stacks, pprof or a flame graph");
  command->add_option("REPORT", options->request.report_path, "A file from peep run --report")
      ->type_name("")
      ->required();
  CLI::Option* view = command->add_option(
      "--view", options->view, "counters, bytes, objects, lifetimes, jit, bytecodes, bulk, time, throws or locks");
  view->option_text("VIEW")->check(CLI::IsMember(show_view_names()));
  CLI::Option* format =
      command->add_option("--format", options->format, "table (the default), folded, pprof, html or json");
  format->option_text("FORMAT")->check(CLI::IsMember(show_formats()));
  command->add_flag("--json", options->json, "The same as --format json")->excludes(format);
  command->add_option("--measure", options->measure, "Sort, fold and draw by another column, such as live_bytes")
      ->option_text("NAME")
      ->needs(view);
  command->add_option("--by", options->grouping, "A row for each line (the default), method or class")
      ->option_text("KEY")
      ->check(CLI::IsMember(show_groupings()));
  options->limit.add_options(*command, "List N rows (30 by default; all in JSON)");
  command->add_option("-o,--output", options->request.output_path, "Write to FILE")->option_text("FILE");
  command->footer(kShowFooter)->callback([options] { show(*options); });
});

}  // namespace
}  // namespace peep::tools
