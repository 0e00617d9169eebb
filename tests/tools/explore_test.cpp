#include <algorithm>
#include <catch2/catch.hpp>
#include <stdexcept>

#include "tools/explore/settings.h"
#include "tools/explore/shares.h"
#include "tools/explore/shrinking.h"

namespace peep::tools::explore {
namespace {

TEST_CASE("a schedule's text is read as it was written") {
  for (const char* text : {"0", "17/1000", "3,6.9f3a12bd.1-7,1.ffffffff.4000.2-gc,7.1.1-time"}) {
    CHECK(stats::format_schedule(stats::parse_schedule(text)) == text);
  }
  for (const char* text : {"", "x", "-1", "1/", "1,", "1,6.a.1", "1,6.a.1-", "1,6.100000000.1-7", "1,6.a.1-gcx"}) {
    CHECK_THROWS_AS(stats::parse_schedule(text), std::runtime_error);
  }
}

TEST_CASE("a schedule means the same in a file that an editor has saved") {
  for (const char* text : {"3,6.a.1-7\r\n", "\n 3,6.a.1-7 \n\n", "\uFEFF3,6.a.1-7"}) {
    CHECK(stats::format_schedule(stats::parse_schedule(text)) == "3,6.a.1-7");
  }
  CHECK_THROWS_AS(stats::parse_schedule("3,6.a.1-7\n4"), std::runtime_error);
}

TEST_CASE("shrinking keeps just the deviations that a failure needs, at their first visits") {
  Deviations failing;
  for (uint32_t site = 0; site < 500; ++site) failing.push_back({{1, site, 9}, 2});
  int trials = 0;
  const Trial needs_two = [&](const Deviations& deviations) {
    ++trials;
    const auto is_needed = [](const stats::Deviation& one) { return one.at.site == 17 || one.at.site == 333; };
    return std::ranges::count_if(deviations, is_needed) == 2 ? std::optional(deviations) : std::nullopt;
  };
  CHECK(stats::format_schedule({.deviations = shrink(failing, needs_two, [] { return true; })}) ==
        "0,1.11.1-2,1.14d.1-2");
  CHECK(trials < 100);
  CHECK(shrink(failing, needs_two, [] { return false; }).size() == 500);
}

TEST_CASE("a line that runs once gets the share of one in a loop, and a call the root of its sites") {
  const std::vector<stats::SiteShare> shares = share_out({{1, 0, 1, 1},
                                                          {2, 0, 900, 0},
                                                          {2, 0, 1000, 1},
                                                          {3, 0, 5, 0},
                                                          {4, 9, 1, 1},
                                                          {5, 9, 1, 1},
                                                          {6, 9, 1, 1},
                                                          {7, 9, 1, 1}});
  REQUIRE(shares.size() == 7);
  CHECK(shares[0].share == 0.25F);
  CHECK(shares[1].share == 0.25F);
  CHECK(shares[1].visits == 1000);
  CHECK(shares[2].share == 0);
  CHECK(shares[3].share == 0.125F);
}

TEST_CASE("seed ranges and times") {
  CHECK(parse_seed_range("7")->last == 7);
  CHECK(parse_seed_range("0..9")->first == 0);
  CHECK(parse_seed_range("5..")->last == INT64_MAX);
  for (const char* text : {"", "..5", "5..4", "1...2", "-1..2", "9223372036854775808"}) CHECK(!parse_seed_range(text));
  CHECK(parse_duration("1.5m") == 90);
  CHECK(parse_duration("2h") == 7200);
  for (const char* text : {"", "s", "-1", "nan", "inf", "1ms"}) CHECK(!parse_duration(text));
}

}  // namespace
}  // namespace peep::tools::explore
