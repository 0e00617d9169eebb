#include <algorithm>
#include <catch2/catch.hpp>

#include "stats/counters/sample_text.h"
#include "stats/plumbing/text.h"
#include "tests/support/frames.h"

namespace peep::stats {
namespace {

using Catch::Contains;
using namespace std::string_literals;

TEST_CASE("a frame is 25 tags, each followed by a big-endian long") {
  Sample sample;
  sample[Tag::wait_time] = 0x0102030405060708;
  sample[Tag::heap_total] = -2;
  const std::string bytes = testing::frame_bytes(sample);
  REQUIRE(bytes.size() == 225);
  CHECK(bytes.substr(0, 18) == "\0\0\0\0\0\0\0\0\0\1\1\2\3\4\5\6\7\10"s);
  CHECK(bytes.substr(216) == "\x18\xff\xff\xff\xff\xff\xff\xff\xfe");
  CHECK(decode_frame(encode_frame(sample)) == sample);
}

TEST_CASE("the first wrong tag is found, in a whole frame or a part") {
  Frame frame = encode_frame(testing::numbered_sample(1000));
  CHECK_FALSE(find_wrong_tag(frame));
  frame[27] = frame[216] = 99;
  CHECK(find_wrong_tag(frame) == 27);
  CHECK(find_wrong_tag({frame.data(), 28}) == 27);
  CHECK_FALSE(find_wrong_tag({frame.data(), 27}));
}

TEST_CASE("the table has a line per counter, with its unit") {
  Sample sample;
  sample[Tag::gc_time] = 12;
  sample[Tag::heap_free] = 1023;
  sample[Tag::heap_total] = 3 << 19;
  sample[Tag::branch_count] = 5'000'000'000;
  const std::string table = format_table(sample);
  CHECK(std::count(table.begin(), table.end(), '\n') == 25);
  CHECK_THAT(table, Contains("\ngc_time                               12 ms\n"));
  CHECK_THAT(table, Contains("\nbranch_count                  5000000000\n"));
  CHECK_THAT(table, Contains("\nheap_free                           1023 bytes\n"));
  CHECK_THAT(table, Contains("\nheap_total                       1572864 bytes (1.5 MiB)\n"));
}

TEST_CASE("text for a terminal has no control characters") {
  CHECK(escape_for_terminal("caf\u00e9 \u4e16 \U0001f600 \"") == "caf\u00e9 \u4e16 \U0001f600 \"");
  CHECK(escape_for_terminal("a\n\t\r\\\x1b[2J\x7f") == R"(a\n\t\r\\\u001b[2J\u007f)");
  CHECK(escape_for_terminal("\xc2\x9b") == R"(\u009b)");
  CHECK(escape_for_terminal("\x9b|\xc0\x9b|\xe4\xb8") == R"(\x9b|\xc0\x9b|\xe4\xb8)");
}

TEST_CASE("modified UTF-8 is understood") {
  CHECK(escape_for_terminal("\xc0\x80") == R"(\u0000)");
  CHECK(escape_for_terminal("\xed\xa0\xbd\xed\xb8\x80") == "\U0001f600");
  CHECK(escape_for_terminal("\xed\xa0\xbdx") == R"(\ud83dx)");
}

TEST_CASE("a JSON string is valid whatever the bytes") {
  CHECK(json_string("") == R"("")");
  CHECK(json_string("\"\\\n\0\u00e9"s) == "\"\\\"\\\\\\n\\u0000\u00e9\"");
  CHECK(json_string("\xff|\xed\xa0\xbd") == "\"\ufffd|\ufffd\"");
}

TEST_CASE("a name cannot reverse the rest of its line") {
  const std::string right_to_left_override = {'\xe2', '\x80', '\xae'};
  CHECK(escape_for_terminal("a" + right_to_left_override + "b") == R"(a\u202eb)");
}

}  // namespace
}  // namespace peep::stats
