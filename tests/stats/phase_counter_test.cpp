#include "stats/perf/phase_counter.h"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "stats/perf/phase_text.h"
#include "stats/plumbing/json_writer.h"

namespace peep::stats {
namespace {

using Catch::Contains;

// Each reading is a count, the time enabled and the time running, and ends a phase.
std::vector<PhaseResult> event_with(const std::vector<PerfReading>& readings) {
  PhaseCounter counter({}, true);
  for (const PerfReading& reading : readings) counter.end_phase(reading);
  return {{"event", counter}};
}

nlohmann::ordered_json report_of(const std::vector<PerfReading>& readings) {
  std::string text;
  JsonWriter json(text);
  json.begin_object();
  write_phase_members(json, event_with(readings));
  json.end();
  return nlohmann::ordered_json::parse(text)["event"];
}

TEST_CASE("phases alternate, and each kind has its total, minimum, maximum and last") {
  auto event = report_of({{100, 1, 1}, {107, 2, 2}, {407, 3, 3}, {410, 4, 4}, {610, 5, 5}});
  CHECK(event["mutator"].dump() == R"({"phases":3,"total":600,"min":100,"max":300,"last":200})");
  CHECK(event["gc"].dump() == R"({"phases":2,"total":10,"min":3,"max":7,"last":3})");
  CHECK(event["merged"].dump() == R"({"phases":5,"total":610,"min":3,"max":300,"last":200})");
  CHECK(event["phases"].dump() == "[100,7,300,3,200]");
  CHECK(event["scaled"] == false);
  CHECK(event["status"] == "OK");
}

TEST_CASE("a run with no collection has no GC extremes") {
  CHECK(report_of({{5, 1, 1}})["gc"].dump() == R"({"phases":0,"total":0,"min":null,"max":null,"last":null})");
}

TEST_CASE("a phase that ran part of the time is scaled by its own share") {
  const std::vector<PerfReading> readings = {{100, 1000, 250}, {110, 1100, 350}};
  CHECK(report_of(readings)["phases"].dump() == "[400,10]");
  CHECK_THAT(format_phase_table(event_with(readings)), Contains("event (scaled)") && Contains("data was scaled"));
  // The product needs more than 64 bits.
  CHECK(report_of({{1ULL << 61, 3ULL << 40, 1ULL << 40}})["merged"]["total"] == 3ULL << 61);
}

TEST_CASE("an event that never ran is contended") {
  const std::vector<PerfReading> readings = {{0, 100, 0}, {0, 200, 0}};
  auto event = report_of(readings);
  CHECK(event["status"] == "CONTENDED");
  CHECK(event["gc"]["min"] == "CONTENDED");
  CHECK(event["scaled"] == false);
  CHECK_THAT(format_phase_table(event_with(readings)), Contains("CONTENDED") && !Contains(" 0"));
}

TEST_CASE("a phase with no counter is estimated from the others of its kind") {
  auto event = report_of({{1000, 100, 100}, {1000, 110, 100}, {2000, 210, 200}, {2006, 230, 220}});
  CHECK(event["phases"].dump() == R"([1000,"CONTENDED",1000,6])");
  CHECK(event["gc"]["total"] == 9);
  CHECK(event["merged"]["total"] == 2009);
  CHECK(event["scaled"] == true);
}

TEST_CASE("a count that goes back or past 63 bits has overflowed") {
  constexpr uint64_t kLargest = INT64_MAX;
  CHECK(report_of({{kLargest, 1, 1}})["merged"]["total"] == kLargest);
  CHECK(report_of({{kLargest + 1, 1, 1}})["status"] == "OVERFLOWED");
  CHECK(report_of({{kLargest, 2, 1}})["status"] == "OVERFLOWED");
  // Each phase fits, and their sum does not.
  CHECK(report_of({{kLargest / 3, 2, 1}, {kLargest / 3 * 2, 4, 2}})["status"] == "OVERFLOWED");

  auto event = report_of({{10, 1, 1}, {9, 2, 2}, {14, 3, 3}});
  CHECK(event["phases"].dump() == R"([10,"OVERFLOWED",5])");
  CHECK(event["mutator"]["total"] == 15);
  CHECK(event["merged"]["total"] == "OVERFLOWED");
}

}  // namespace
}  // namespace peep::stats
