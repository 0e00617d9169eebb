#include "vm/classfile/source_map.h"

#include <catch2/catch.hpp>
#include <random>
#include <string>

namespace peep::vm {
namespace {

// The source of each line from `first` to `last`, or "-".
std::string mapped_lines(std::string_view text, int first, int last) {
  const SourceMap map(text);
  std::string lines;
  for (int line = first; line <= last; ++line) {
    const std::optional<SourceLine> source = map.find(line);
    lines +=
        (line == first ? "" : " ") + (source ? std::string(source->file) + ":" + std::to_string(source->line) : "-");
  }
  return lines;
}

const std::string kKotlinSources =
    "SMAP\nA.kt\nKotlin\n*S Kotlin\n*F\n+ 1 A.kt\nshop/AKt\n+ 2 Lists.kt\nutil/ListsKt\n"
    "*L\n1#1,9:1\n700#2:10\n800#2,2:11\n";
const std::string kKotlinCalls = "*S KotlinDebug\n*F\n+ 1 A.kt\nshop/AKt\n*L\n4#1:10\n5#1:11,2\n";
const std::string kKotlinMap = kKotlinSources + kKotlinCalls + "*E\n";

TEST_CASE("inlined code is at its call") {
  CHECK(mapped_lines(kKotlinMap, 9, 13) == "A.kt:9 A.kt:4 A.kt:5 A.kt:5 -");
  CHECK(mapped_lines(kKotlinMap, -1, 1) == "- - A.kt:1");
}

TEST_CASE("older compilers end each stratum, and give a call's length as a count") {
  CHECK(mapped_lines(kKotlinSources + "*E\n*S KotlinDebug\n*F\n+ 1 A.kt\nshop/AKt\n*L\n4#1:10\n5#1,2:11\n*E\n", 10,
                     12) == "A.kt:4 A.kt:5 A.kt:5");
}

TEST_CASE("code with no known call is in its own file") {
  CHECK(mapped_lines(kKotlinSources + "*E", 9, 12) == "A.kt:9 Lists.kt:700 Lists.kt:800 Lists.kt:801");
  CHECK(mapped_lines(kKotlinSources + "*S KotlinDebug\n*F\n1 A.kt\n*L\n-1#1:10\n5#1:11,2\n*E", 10, 11) ==
        "Lists.kt:700 A.kt:5");
}

TEST_CASE("any language's default stratum is followed") {
  const std::string map =
      "SMAP\r\npage_jsp.java\r\nJSP\r\n*S Other\r\n*F\r\n0 other.txt\r\n*L\r\n1,99:1\r\n"
      "*S  JSP \r*L\r7,2:1,2\r9:5,0\r 3 # 1 : 6 \r4:7\r1#0:7,2\r*V\rcom.example\r1:9\r*F\r0 my page.jsp\r+ 1 "
      "b.jsp\rx/b.jsp\r*E";
  CHECK(mapped_lines(map, 2, 9) == "my page.jsp:7 my page.jsp:8 my page.jsp:8 - b.jsp:3 b.jsp:4 my page.jsp:1 -");
  CHECK(mapped_lines("SMAP\nA.java\nJava\n*S JSP\n*F\n1 a.jsp\n*L\n1#1:1\n*E\n", 1, 1) == "-");
}

TEST_CASE("a malformed map maps nothing") {
  const std::string bad = GENERATE("1#3:20", "1#1", "1#1:x", "1#1:-20", "1#1:20,", "1#1:20 3", "99999999999#1:20",
                                   "2147483647#1,2:20", "*", "*O Kotlin", "*F\n1 Again.kt", "*F\n3", "*F\nA.kt");
  CAPTURE(bad);
  CHECK(mapped_lines(kKotlinSources + bad + "\n*E\n", 1, 1) == "-");
}

TEST_CASE("a map that is cut short maps nothing") {
  for (size_t length = 0; length < kKotlinMap.size() - 1; ++length) {
    CHECK(mapped_lines(kKotlinMap.substr(0, length), 1, 1) == "-");
  }
}

TEST_CASE("no damage makes a line negative") {
  std::mt19937 random(1);
  constexpr std::string_view kMarks = "*#,:+-\n\r 0129SFLE";
  for (int round = 0; round < 5000; ++round) {
    std::string text = kKotlinMap;
    text.replace(random() % text.size(), random() % 3, random() % 11, kMarks[random() % kMarks.size()]);
    const SourceMap map(text);
    for (const int line : {-1, 1, 12, UINT16_MAX}) REQUIRE(map.find(line).value_or(SourceLine{}).line >= 0);
  }
}

}  // namespace
}  // namespace peep::vm
