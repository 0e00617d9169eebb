#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>
#include <memory>

#include "stats/plumbing/environment.h"
#include "stats/plumbing/output_file.h"
#include "stats/plumbing/text.h"
#include "tools/commands/commands.h"
#include "tools/commands/row_limit.h"
#include "tools/commands/search_options.h"
#include "tools/plumbing/interruptions.h"
#include "tools/suite/debugging.h"
#include "tools/suite/gate.h"
#include "tools/suite/selection.h"
#include "tools/suite/verdict_text.h"

namespace peep::tools {
namespace {

constexpr const char* kTestFooter =
    R"(It runs each JUnit test in a fresh copy of one VM, and compares its counts with the baseline's. With no class or
package it runs the tests in the class path's folders. It exits 1 if a test fails, a count is past its budget, or
nothing was judged. The counts are objects, bytes, bytecodes, bulk, throws and threads.

Examples:
  peep test --update -cp classes:test-classes:'lib/*'
  peep test --budget bytes=0%,bytecodes=2% -cp classes:test-classes:'lib/*' com.acme.ParserTest
  peep test --explore --races -cp classes:test-classes:'lib/*')";

// What a comment on a pull request has room for.
constexpr size_t kMarkdownRows = 50;

struct TestOptions {
  suite::GateSettings gate;
  explore::Settings search;
  std::string budget, format = "table", markdown_path, xml_path;
  bool json = false;
  RowLimit limit;
};

std::string format_verdict(const suite::Verdict& verdict, const std::string& format, const RowLimit& limit) {
  if (format == "json") return suite::verdict_as_json(verdict);
  if (format == "junit") return suite::verdict_as_junit_xml(verdict);
  return format == "markdown" ? suite::verdict_as_markdown(verdict, limit.rows_or(kMarkdownRows))
                              : suite::verdict_as_text(verdict, limit.rows_or(reports::kAllRows));
}

void take_java_arguments(suite::RunSettings& run, JavaCommandLine java) {
  run.class_path = java.take_class_path().value_or(stats::environment_variable("CLASSPATH").value_or(""));
  if (run.class_path.empty()) throw CLI::RequiredError("-cp, with the tests, their code and JUnit's jars,");
  run.java_options = std::move(java.options);
  run.selectors = std::move(java.program);
  const auto is_path = [](const std::string& selector) { return suite::is_path_selector(selector); };
  if (std::ranges::any_of(run.selectors, is_path) && suite::selects_by_name(run)) {
    throw CLI::ValidationError("select tests by their folders or by their names, and not by both");
  }
  for (const std::string& selector : run.selectors) {
    std::error_code unreachable;
    if (selector.empty() || selector.ends_with(".java") || selector.ends_with(".class") ||
        (is_path(selector) && !std::filesystem::exists(selector, unreachable))) {
      throw CLI::ValidationError("expected a class, a package, or a folder or jar of the class path, not '" +
                                 stats::escape_for_terminal(selector) + "'");
    }
  }
}

void test_suite(const CLI::App& command, TestOptions& options, JavaCommandLine java) {
  take_java_arguments(options.gate.run, std::move(java));
  try {
    if (command.count("--budget") != 0)
      options.gate.budgets = reports::Budgets::parse(options.budget, suite::kCountNames);
  } catch (const std::runtime_error& error) {
    throw CLI::ValidationError("--budget", error.what());
  }
  options.gate.run.jdk = chosen_jdk(command);
  options.gate.run.races = options.search.races;
  options.gate.run.ignored_races = options.search.ignored_races;
  if (command.count("--explore") != 0) options.gate.exploration = options.search;
  options.gate.needs_baseline =
      std::ranges::any_of(std::array{"--baseline", "--budget", "--old-cp", "--update", "--strict"},
                          [&](const char* name) { return command.count(name) != 0; });
  const std::pair<const std::string&, std::string> files[] = {{options.markdown_path, "markdown"},
                                                              {options.xml_path, "junit"}};
  for (const auto& [path, format] : files) {
    if (!path.empty()) stats::OutputFile::check(path);
  }

  suite::Verdict verdict;
  run_until_interrupted([&] { verdict = suite::run_gate(options.gate); });
  for (const std::string& warning : verdict.warnings)
    stats::print_message("warning: " + stats::escape_for_terminal(warning));
  stats::print_output(format_verdict(verdict, options.json ? "json" : options.format, options.limit));
  for (const auto& [path, format] : files) {
    if (!path.empty()) stats::write_file(path, format_verdict(verdict, format, options.limit));
  }
  if (command.count("--debug") != 0)
    suite::debug_first_failure(verdict, options.gate.run, command["--debug"]->as<std::string>());
  if (!verdict.has_passed()) throw std::runtime_error(suite::describe_failure(verdict));
}

void add_patterns(CLI::App& command, const char* name, std::vector<std::string>& patterns, const char* description) {
  const auto add = [&patterns](const std::vector<std::string>& lists) {
    for (const std::string& list : lists) std::ranges::move(suite::split_patterns(list), std::back_inserter(patterns));
  };
  command.add_option_function<std::vector<std::string>>(name, add, description)
      ->type_name("PATTERN")
      ->allow_extra_args(false);
}

const Subcommand kTest([](CLI::App& app) {
  const auto options = std::make_shared<TestOptions>();
  suite::GateSettings& gate = options->gate;
  gate.run.jobs = usable_cores();
  CLI::App& command = *add_launching_command(
      app, "test", "Run JUnit tests, and fail if the counts of any grew past a budget",
      [options](const CLI::App& parsed, JavaCommandLine java) { test_suite(parsed, *options, std::move(java)); },
      Operands::names);
  command.footer(kTestFooter);
  command.add_option("--baseline", gate.baseline_path, "The counts to judge by (default peep-baseline.txt)")
      ->type_name("FILE");
  command.add_flag("--update", gate.is_update, "Write the selected tests' counts to the baseline");
  command
      .add_option("--budget", options->budget, "How much counts may grow: 2%, or bytes=0%,bytecodes=2% (default 0%)")
      ->type_name("LIST")
      ->join(',');
  command.add_flag("--strict", gate.is_strict, "Fail on new, missing and improved tests too, or on a search's warning");
  add_patterns(command, "--only", gate.run.only, "Count only these classes, packages or jars, and what they call");
  add_patterns(command, "--skip", gate.run.skip, "Charge these to their callers, as the JDK is");
  add_patterns(command, "--exclude", gate.run.excluded, "Do not run these tests");
  add_patterns(command, "--shared", gate.run.shared, "Run all the tests of each of these classes in one VM, in order");
  command.add_option("--old-cp", gate.old_class_path, "The baseline's class path, to find each line's exact growth")
      ->type_name("PATH");
  add_parsed_option(command, "--jobs", gate.run.jobs, whole_number_within(1, 1024), "a number from 1 to 1024")
      ->description("Tests to run at once (default: one for each core)")
      ->type_name("N");
  add_parsed_option(command, "--timeout", gate.run.timeout_seconds, explore::parse_duration, kExpectedTime)
      ->description("The real time after which a test, or one of its schedules, fails (default 5m)")
      ->type_name("TIME");
  CLI::Option* explore =
      command.add_flag("--explore")
          ->description("Search the schedules of each test that starts a thread, and judge no counts")
          ->excludes("--baseline", "--update", "--budget", "--old-cp");
  for (CLI::Option* option : add_search_options(command, options->search)) option->needs(explore);
  add_debug_option(command);
  CLI::Option* format = command.add_option("--format", options->format, "table (the default), markdown, junit or json");
  format->option_text("FORMAT")->check(CLI::IsMember({"table", "markdown", "junit", "json"}));
  command.add_flag("--json", options->json, "The same as --format json")->excludes(format);
  command.add_option("--markdown", options->markdown_path, "Also write the verdict there, for a pull request")
      ->type_name("FILE");
  command.add_option("--junit-xml", options->xml_path, "Also write the verdict there, for a CI server")
      ->type_name("FILE");
  options->limit.add_options(command, "List N tests of each kind (all by default; 50 in Markdown)");
});

}  // namespace
}  // namespace peep::tools
