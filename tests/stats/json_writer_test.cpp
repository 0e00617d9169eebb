#include "stats/plumbing/json_writer.h"

#include <catch2/catch.hpp>
#include <utility>
#include <vector>

namespace peep::stats {
namespace {

std::string json_of(const JsonValue& value) {
  std::string text;
  JsonWriter(text).value(value);
  return text;
}

TEST_CASE("each kind of JSON value has its spelling") {
  CHECK(json_of(INT64_MIN) == "-9223372036854775808");
  CHECK(json_of(UINT64_MAX) == "18446744073709551615");
  CHECK(json_of(int8_t{-1}) == "-1");
  CHECK(json_of(true) == "true");
  CHECK(json_of("true") == R"("true")");
  CHECK(json_of(nullptr) == "null");
  CHECK(json_of(std::optional<int>()) == "null");
  CHECK(json_of(std::optional(0)) == "0");
  CHECK(json_of(JsonValue::null_if_empty("")) == "null");
  CHECK(json_of(JsonValue::verbatim("1.50")) == "1.50");
}

TEST_CASE("a JSON string is valid whatever the bytes") {
  using std::string_literals::operator""s;
  CHECK(json_of("") == R"("")");
  CHECK(json_of("\"\\\n\0\u00e9"s) == "\"\\\"\\\\\\n\\u0000\u00e9\"");
  CHECK(json_of("plain ~\x7f plain") == R"("plain ~\u007f plain")");
  CHECK(json_of("\xff|\xed\xa0\xbd") == "\"\ufffd|\ufffd\"");
}

TEST_CASE("JSON nests, and each object and array has its own layout") {
  std::string text;
  JsonWriter json(text);
  json.begin_object({.before_first = "\n", .comma = ",\n", .after_last = "\n", .colon = ":"});
  json.name("a\"b").array(std::vector{1, 2});
  json.name("none").begin_array({.before_first = "\n"});
  json.end();
  json.name("inner").object({{"x", 1}, {"y", "z"}});
  json.end();
  CHECK(text == R"({
"a\"b":[1, 2],
"none":[],
"inner":{"x": 1, "y": "z"}
})");
}

TEST_CASE("JSON can be taken away in parts, and an object continued by another writer") {
  std::string text;
  JsonWriter json(text);
  json.begin_object();
  json.member("first", 1);
  const std::string head = std::exchange(text, "");
  std::string middle;
  JsonWriter::continuing_object(middle, {}).member("second", 2);
  json.member("third", 3);
  json.end();
  CHECK(head + middle + text == R"({"first": 1, "second": 2, "third": 3})");
}

}  // namespace
}  // namespace peep::stats
