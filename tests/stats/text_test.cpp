#include "stats/plumbing/text.h"

#include <catch2/catch.hpp>
#include <random>

#include "stats/plumbing/utf8.h"

namespace peep::stats {
namespace {

using namespace std::string_literals;

TEST_CASE("the two encodings differ in NUL and in surrogates") {
  const std::u16string chars(u"a\0\u00E9\u20AC\U0001F600", 6);
  const std::string standard("a\0\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80", 11);
  CHECK(encode_modified_utf8(chars) == "a\xC0\x80\xC3\xA9\xE2\x82\xAC\xED\xA0\xBD\xED\xB8\x80");
  CHECK(decode_utf8(standard) == chars);
}

TEST_CASE("a byte that is not UTF-8 stands for itself") {
  CHECK(decode_utf8("\x80\xE9x\xFF\xE2\x82") == std::u16string{0x80, 0xE9, 'x', 0xFF, 0xE2, 0x82});
  CHECK(decode_utf8("\xF7\xBF\xBF\xBF") == std::u16string{0xF7, 0xBF, 0xBF, 0xBF});
}

TEST_CASE("any chars survive modified UTF-8") {
  std::mt19937 random(1);
  for (int round = 0; round < 2'000; ++round) {
    std::u16string chars(random() % 8, 0);
    for (char16_t& unit : chars) unit = static_cast<char16_t>(random() >> (16 + random() % 16));
    REQUIRE(decode_utf8(encode_modified_utf8(chars)) == chars);
  }
}

TEST_CASE("an overlong sequence is decoded for Java, and shown as its bytes") {
  CHECK(decode_utf8("\xc1\x81\xe0\x81\x82") == u"AB");
  CHECK(escape_for_terminal("\xc1\x81\xe0\x80\x80") == R"(\xc1\x81\xe0\x80\x80)");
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

TEST_CASE("a name cannot reverse the rest of its line") {
  const std::string right_to_left_override = {'\xe2', '\x80', '\xae'};
  CHECK(escape_for_terminal("a" + right_to_left_override + "b") == R"(a\u202eb)");
}

TEST_CASE("a percent escape is decoded once") {
  CHECK(percent_decoded("a%20b%c3%A9%00+%2541") == "a b\u00e9\0+%41"s);
  CHECK_FALSE(has_malformed_percent_escape("a%20b%c3%A9%00+%2541"));
}

TEST_CASE("a malformed percent escape stays as it is") {
  const std::string text = GENERATE("%", "a%4", "%4z", "%zz", "%-1", "%%");
  CHECK(percent_decoded("%41" + text) == "A" + text);
  CHECK(has_malformed_percent_escape("%41" + text));
}

}  // namespace
}  // namespace peep::stats
