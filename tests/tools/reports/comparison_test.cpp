#include "tools/reports/comparison.h"

#include <catch2/catch.hpp>

namespace peep::tools::reports {
namespace {

struct Allocation {
  int line;
  int64_t objects;
  std::string class_name = "byte[]";
  std::string method = "parse";
};

Report report_of(const std::vector<Allocation>& allocations) {
  Report report;
  Profile& profile = report.profiles[kAlloc].emplace();
  for (const Allocation& allocation : allocations) {
    const int index = std::ranges::find(report.methods, allocation.method, &Method::name) - report.methods.begin();
    if (index == std::ssize(report.methods)) {
      report.methods.push_back({"Parser", allocation.method, "()V", "Parser.java"});
      report.stacks.push_back({kNone, index});
    }
    Row& row = profile.rows.emplace_back();
    row.stack = index;
    row.line = allocation.line;
    row.class_name = report.names.size();
    row.amounts = {allocation.objects, allocation.objects * 16};
    report.names.push_back(allocation.class_name);
  }
  return report;
}

// "OLD>NEW CHANGE" for each line that changed, in the order shown.
std::string changed_lines(const std::vector<Allocation>& before, const std::vector<Allocation>& after) {
  const auto number = [](int line) { return line == kNone ? "" : std::to_string(line); };
  std::string text;
  for (const CodeChange& line : compare_reports(report_of(before), report_of(after), {}).lines) {
    if (!text.empty()) text += ", ";
    text += number(line.old_line) + ">" + number(line.new_line) + " " + std::to_string(line.change(0));
  }
  return text;
}

TEST_CASE("lines that an edit moved are not changes") {
  const std::vector<Allocation> before = {{10, 5000}, {11, 70, "int[]"}, {14, 900}};
  CHECK(changed_lines(before, {{13, 5000}, {14, 70, "int[]"}, {17, 900}}).empty());
  CHECK(changed_lines(before, {{10, 900}, {11, 70, "int[]"}, {14, 5000}}) == "14>14 4100, 10>10 -4100");
  CHECK(changed_lines(before, {{9, 70, "int[]"}, {11, 5000}, {14, 900}}).empty());
  CHECK(changed_lines(before, {{10, 3}, {11, 5000}, {12, 70, "int[]"}, {15, 900}}) == ">10 3");
  CHECK(changed_lines(before, {{13, 5000}, {14, 71, "int[]"}, {17, 900}}) == "11>14 1");
  CHECK(changed_lines(before, {{10, 70, "int[]"}, {13, 902}}) == "14>13 2, 10> -5000");
}

TEST_CASE("a line that grew to its neighbour's old count is not taken for it") {
  CHECK(changed_lines({{10, 100}, {11, 200}}, {{10, 200}, {11, 350}}) == "11>11 150, 10>10 100");
}

TEST_CASE("renamed methods and renumbered lambdas do not bury the line that grew") {
  CHECK(changed_lines({{10, 5000}, {12, 1, "int[]"}}, {{12, 2, "int[]"}, {40, 5000, "byte[]", "extracted"}}) ==
        "12>12 1");
  const std::vector<Allocation> before = {{10, 5000, "Parser$$Lambda$3/0x01", "lambda$parse$0"}};
  const std::vector<Allocation> after = {{10, 2, "int[]", "lambda$parse$0"},
                                         {11, 5000, "Parser$$Lambda$4/0x02", "lambda$parse$1"}};
  CHECK(changed_lines(before, after) == ">10 2");
  const Comparison comparison = compare_reports(report_of(before), report_of(after), {});
  REQUIRE(comparison.methods.size() == 1);
  CHECK(comparison.methods[0].change(0) == 2);
}

TEST_CASE("a method too long to align still shows only the line that grew") {
  std::vector<Allocation> before;
  std::vector<Allocation> after = {{1, 9999}};
  for (int line = 1; line <= 4200; ++line) {
    before.push_back({line, line});
    after.push_back({line + 1, line});
  }
  CHECK(changed_lines(before, after) == ">1 9999");
}

TEST_CASE("a budget is exact at its limit") {
  CHECK(Budget().allows(100, 100));
  CHECK_FALSE(Budget().allows(INT64_MAX - 1, INT64_MAX));
  CHECK(Budget::parse("7%")->allows(100, 107));
  CHECK_FALSE(Budget::parse("7%")->allows(100, 108));
  CHECK(Budget::parse("0.1")->allows(1000, 1001));
  CHECK_FALSE(Budget::parse("0.1")->allows(999, 1000));
  CHECK_FALSE(Budget::parse("1000000%")->allows(0, 1));
  for (const char* bad : {"", "%", "-1%", "5%%", "five", "nan", "inf", "1e3", "0,5%"}) CHECK_FALSE(Budget::parse(bad));
}

constexpr std::string_view kCountNames[] = {"objects", "bytes", "bytecodes"};

TEST_CASE("each count has its own budget, or else the one that names none") {
  CHECK(Budgets().text() == "0%");
  CHECK_FALSE(Budgets().of("bytes").allows(100, 101));
  CHECK(Budgets::parse("2%", kCountNames).text() == "2%");
  CHECK(Budgets::parse("bytes=0%,bytecodes=2%", kCountNames).text() == "bytes=0%, bytecodes=2%, others 0%");
  const Budgets budgets = Budgets::parse("bytes = 0%, 1.5%, bytecodes=7", kCountNames);
  CHECK(budgets.of("bytes").percent() == 0);
  CHECK(budgets.of("bytecodes").percent() == 7);
  CHECK(budgets.of("objects").percent() == 1.5);
}

TEST_CASE("a wrong list of budgets is refused with its fault and the counts") {
  const auto [text, reason] =
      GENERATE(table<std::string, std::string>({{"byte=1%", "there is no count 'byte'"},
                                                {"=1%", "there is no count ''"},
                                                {"bytes=1%,bytes=1%", "'bytes' has two budgets"},
                                                {"1%,2%", "two percentages name no count"},
                                                {"bytes", "not 'bytes'"},
                                                {"bytes=-1%", "not 'bytes=-1%'"},
                                                {"1%,", "not ''"},
                                                {"", "not ''"}}));
  CHECK_THROWS_WITH(Budgets::parse(text, kCountNames),
                    Catch::EndsWith(reason + "; the counts are objects, bytes, bytecodes"));
}

}  // namespace
}  // namespace peep::tools::reports
