#include <catch2/catch.hpp>
#include <cctype>
#include <sstream>

#include "stats/counters/counters.h"
#include "tools/plumbing/run_process.h"

namespace peep::stats {
namespace {

using Catch::Contains;

const std::string& stats_class_listing() {
  static const std::string listing =
      tools::run_process({PEEP_JAVAP, "-private", "-constants", "-cp", PEEP_API_JAR, "com.sun.squawk.VM$Stats"}).output;
  return listing;
}

std::string lines_containing(const std::string& word) {
  std::istringstream listing(stats_class_listing());
  std::string lines;
  for (std::string line; std::getline(listing, line);) {
    if (line.find(word) != std::string::npos) lines += line + "\n";
  }
  return lines;
}

TEST_CASE("Java's tags are those of the C++ list") {
  std::string expected;
  for (const Counter& counter : kCounters) {
    expected += "  public static final int STAT_";
    for (const char letter : counter.name) expected += static_cast<char>(std::toupper(letter));
    expected += " = " + std::to_string(static_cast<int>(counter.tag)) + ";\n";
  }
  CHECK(lines_containing(" STAT_") == expected);
  CHECK_THAT(stats_class_listing(), Contains("NUM_STAT_VALUES = " + std::to_string(kTagCount) + ";"));
}

TEST_CASE("VM.Stats has the natives that the VM binds, and no static initialiser") {
  CHECK(lines_containing(" native ") ==
        "  private static native long read(int);\n"
        "  private static native void readAll(long[]);\n"
        "  private static native void printHeap(java.lang.Object, boolean);\n");
  CHECK(lines_containing("static {}").empty());
}

}  // namespace
}  // namespace peep::stats
