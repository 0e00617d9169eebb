#include <catch2/catch.hpp>
#include <random>
#include <vector>

#include "vm/classfile/descriptor.h"
#include "vm/classfile/utf8.h"

namespace peep::vm {
namespace {

TEST_CASE("a method descriptor is split into parameters and a result") {
  constexpr std::string_view kDescriptor = "(J[[DLa/b)c;Z)[La/B;";
  std::vector<std::string_view> parameters;
  for (const std::string_view parameter : Parameters(kDescriptor)) parameters.push_back(parameter);
  CHECK(parameters == std::vector<std::string_view>{"J", "[[D", "La/b)c;", "Z"});
  CHECK(return_descriptor(kDescriptor) == "[La/B;");
  CHECK(parameter_count(kDescriptor) == 4);
  CHECK(parameter_words(kDescriptor) == 5);
}

TEST_CASE("descriptors are spelt as in source code") {
  CHECK(source_name("[[Z") == "boolean[][]");
  CHECK(slashed(dotted("a/b/C$D")) == "a/b/C$D");
  CHECK(method_source_name("a/B", "f", "()V") == "void a.B.f()");
  CHECK(method_source_name("a/B", "f", "(I[Ljava/lang/String;)J") == "long a.B.f(int, java.lang.String[])");
}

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

}  // namespace
}  // namespace peep::vm
