#include "vm/classfile/class_file.h"

#include <catch2/catch.hpp>

#include "tests/vm/class_writer.h"
#include "tests/vm/lazy_reads.h"
#include "vm/classfile/format_check.h"

namespace peep::vm::testing {
namespace {

using Catch::Contains;
using Catch::StartsWith;

std::string outcome(const std::vector<uint8_t>& bytes) {
  return outcome_of([&] { check_format(ClassFile(bytes)); });
}

ClassWriter sample() {
  ClassWriter writer;
  const U2 big = writer.constant({ConstantTag::long_, U4{1}, U4{2}}, 2);
  writer.fields.push_back(writer.member(acc::kStatic, "big", "J", {writer.attribute("ConstantValue", big)}));
  const Blob lines = counted({{U2{2}, U2{30}}, {U2{0}, U2{10}}, {U2{2}, U2{31}}});
  const Blob variables = counted({{U2{0}, U2{4}, writer.utf8("this"), writer.utf8("LT;"), U2{0}}});
  writer.add_method(
      0, "run", "(I[Ljava/lang/String;)V",
      {.code = {Opcode::nop, Opcode::nop, Opcode::nop, Opcode::return_},
       .handlers = {{U2{0}, U2{1}, U2{3}, writer.class_ref("java/lang/Error")}},
       .attributes = {writer.attribute("LineNumberTable", lines), writer.attribute("LocalVariableTable", variables)}});
  const Blob nested{writer.utf8("LFirst;"), counted({{writer.utf8("v"), '[', counted({{'e', U2{1}, U2{1}}})}})};
  const Blob annotations = counted({nested, {writer.utf8("LSecond;"), U2{0}}});
  writer.methods.push_back(writer.member(acc::kNative, "peek", "()I",
                                         {writer.attribute("RuntimeVisibleAnnotations", annotations),
                                          writer.attribute("Exceptions", counted({writer.class_ref("E")}))}));
  writer.attributes = {writer.attribute("SourceFile", writer.utf8("T.java")),
                       writer.attribute("NestMembers", counted({writer.class_ref("T$I")}))};
  return writer;
}

TEST_CASE("a class file is split into its parts") {
  const ClassFile file(sample().bytes());
  CHECK(file.pool.class_name(file.this_class) == "T");
  CHECK(file.pool.class_name(file.super_class) == "java/lang/Object");
  CHECK(file.pool.class_name(file.index_list(file.attributes, "NestMembers").at(0)) == "T$I");
  CHECK_FALSE(file.attribute("Record"));

  const unsigned big = read_u2(file.fields.at(0).attributes.find(file.pool, "ConstantValue").value_or(Bytes{}).data());
  CHECK(file.pool.number(big) == 0x100000002);
  CHECK(file.pool.tag(big + 1) == ConstantTag::unusable);
  CHECK_THROWS_AS(file.pool.utf8(big), FormatError);
  CHECK_THROWS_AS(file.pool.utf8(file.pool.size()), FormatError);

  CHECK(has_annotation(file.pool, file.methods.at(1).attributes, "LSecond;"));
  CHECK_FALSE(has_annotation(file.pool, file.methods.at(1).attributes, "LThird;"));
}

TEST_CASE("a line is the first that starts at the bci, or else the last of the nearest") {
  const ClassFile file(sample().bytes());
  const CodeAttribute code(file.methods.at(0).attributes.find(file.pool, "Code").value_or(Bytes{}));
  CHECK(line_number(file.pool, code, 1) == 10);
  CHECK(line_number(file.pool, code, 2) == 30);
  CHECK(line_number(file.pool, code, 3) == 31);
}

TEST_CASE("a class file must be whole") {
  std::vector<uint8_t> bytes = sample().bytes();
  CHECK(outcome(bytes) == "accepted");
  bytes.push_back(0);
  CHECK_THAT(outcome(bytes), StartsWith("ClassFormatError: Extra bytes"));
  bytes.pop_back();
  while (!bytes.empty()) {
    bytes.pop_back();
    REQUIRE(outcome(bytes) == "ClassFormatError: Truncated class file");
  }
  CHECK_THAT(outcome({'P', 'K', 3, 4}), StartsWith("ClassFormatError: Incompatible magic value"));
}

TEST_CASE("versions from 45 to the JDK's own are read, and only its own preview features, on request") {
  const uint16_t newest = GENERATE(61, 65, 69);
  const bool with_preview = GENERATE(false, true);
  const auto version = [&](int major, int minor) {
    ClassWriter writer(major);
    writer.minor = minor;
    return outcome_of([&] { check_format(ClassFile(writer.bytes(), {newest, with_preview})); });
  };
  CHECK(version(45, 3) == "accepted");
  CHECK(version(newest, 0) == "accepted");
  CHECK_THAT(version(44, 0), Contains("invalid major version"));
  CHECK_THAT(version(newest + 1, 0),
             StartsWith("UnsupportedClassVersionError: T has been compiled by a more recent version"));
  CHECK_THAT(version(newest, 1), Contains("invalid non-zero minor version"));
  CHECK_THAT(version(newest, 0xFFFF), Contains(with_preview ? "accepted" : "Preview features are not enabled"));
  CHECK_THAT(version(newest - 1, 0xFFFF), Contains("preview features that are unsupported"));
}

TEST_CASE("an attribute that is newer than its class file is neither checked nor found") {
  ClassWriter writer(54);
  writer.attributes.push_back(writer.attribute("NestHost", 0xFF));
  CHECK(outcome(writer.bytes()) == "accepted");
  CHECK_FALSE(ClassFile(writer.bytes()).attribute("NestHost"));
  writer.major = 55;
  CHECK_THAT(outcome(writer.bytes()), StartsWith("ClassFormatError"));
}

TEST_CASE("constants must be modified UTF-8") {
  const auto text = [](int major, std::string_view contents) {
    ClassWriter writer(major);
    writer.utf8(contents);
    return outcome(writer.bytes());
  };
  CHECK(text(61, "\xC0\x80 \xC3\xA9 \xED\xA0\xBD") == "accepted");
  CHECK(text(47, "\xC1\x81") == "accepted");
  for (const std::string_view bad :
       {std::string_view("\0", 1), {"\xC1\x81"}, {"\x80"}, {"\xE2\x82"}, {"\xF0\x9F\x98\x80"}}) {
    CHECK(text(61, bad) == "ClassFormatError: Illegal UTF8 string in constant pool in class file T");
  }
}

TEST_CASE("a mutant that passes the format check can be read without further checks") {
  const std::vector<uint8_t> original = sample().bytes();
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::vector<uint8_t> bytes = mutated(original, random);
    if (outcome(bytes) != "accepted") continue;
    ++accepted;
    REQUIRE_NOTHROW(read_as_the_vm_does(ClassFile(bytes)));
  }
  CHECK(accepted > 1'000);
  CHECK(accepted < 10'000);
}

}  // namespace
}  // namespace peep::vm::testing
