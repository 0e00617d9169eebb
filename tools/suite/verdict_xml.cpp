// The XML that Ant and Surefire write, and that CI servers read: a suite for each class.
#include <fmt/format.h>

#include <map>
#include <sstream>

#include "tools/reports/table.h"
#include "tools/suite/selection.h"
#include "tools/suite/verdict_text.h"

namespace peep::tools::suite {
namespace {

struct XmlSuite {
  size_t tests = 0, failures = 0, skipped = 0;
  std::string cases;
};

// Besides the control characters, XML 1.0 has no place for these two.
std::string xml_line(std::string_view line) {
  std::string text = reports::escape_html(line);
  for (const char* noncharacter : {"\uFFFE", "\uFFFF"}) {
    for (size_t at = 0; (at = text.find(noncharacter, at)) != std::string::npos;) text.replace(at, 3, "\uFFFD");
  }
  return text;
}

std::string xml_lines(const std::string& lines) {
  std::string text;
  std::istringstream stream(lines);
  for (std::string line; std::getline(stream, line);) {
    const size_t tabs = std::min(line.find_first_not_of('\t'), line.size());
    text += line.substr(0, tabs) + xml_line(line.substr(tabs)) + "\n";
  }
  return text;
}

void add_case(XmlSuite& suite, const std::string& class_name, const std::string& name, double seconds,
              const std::string& contents) {
  ++suite.tests;
  suite.cases +=
      fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}"{})", xml_line(class_name), xml_line(name),
                  seconds, contents.empty() ? "/>\n" : ">\n" + contents + "    </testcase>\n");
}

std::string failure_element(std::string_view type, const std::string& details) {
  return fmt::format("      <failure type=\"{}\" message=\"{}\">{}</failure>\n", type,
                     xml_line(details.substr(0, details.find('\n'))), xml_lines(details));
}

void add_test(XmlSuite& suite, const std::string& class_name, const TestVerdict& test, bool fails) {
  const std::string_view standing = kStandingNames[static_cast<size_t>(test.standing)];
  std::string contents;
  if (fails) {
    ++suite.failures;
    const std::string details = test.standing == Standing::failed ? test.reason : describe_changes(test);
    contents = failure_element(standing, details.empty() ? fmt::format("the test is {}", standing) : details);
  } else if (!test.after && test.standing != Standing::passed) {
    ++suite.skipped;
    contents = fmt::format("      <skipped message=\"{}\"/>\n", xml_line(test.reason.empty() ? standing : test.reason));
  }
  if (!test.output.empty()) contents += "      <system-out>" + xml_lines(test.output) + "</system-out>\n";
  add_case(suite, class_name,
           test.name.size() > class_name.size() ? test.name.substr(class_name.size() + 1) : "(set-up)", test.seconds,
           contents);
}

}  // namespace

std::string verdict_as_junit_xml(const Verdict& verdict) {
  std::map<std::string, XmlSuite> suites;
  for (const TestVerdict& test : verdict.tests) {
    const std::string class_name(class_in(test.name));
    add_test(suites[class_name], class_name, test, verdict.fails(test));
  }
  // A server that reads only this file must not take such a run for a pass.
  for (const std::string& fault : verdict.faults) {
    ++suites["peep"].failures;
    add_case(suites["peep"], "peep", "verdict", 0, failure_element("error", fault));
  }
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"peep test\">\n";
  for (const auto& [name, suite] : suites) {
    text += fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n{}  </testsuite>\n",
        xml_line(name), suite.tests, suite.failures, suite.skipped, suite.cases);
  }
  return text + "</testsuites>\n";
}

}  // namespace peep::tools::suite
