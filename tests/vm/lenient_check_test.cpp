// What the format check still refuses when verification is off, and that it is enough.
#include <catch2/catch.hpp>

#include "tests/vm/class_writer.h"
#include "tests/vm/lazy_reads.h"
#include "vm/classfile/format_check.h"

namespace peep::vm::testing {
namespace {

std::string checked(const std::vector<uint8_t>& bytes, Strictness strictness) {
  return outcome_of([&] { check_format(ClassFile(bytes), strictness); });
}

ClassWriter sloppy_class() {
  ClassWriter writer;
  writer.utf8("\x80");
  writer.fields.push_back(writer.member(acc::kPublic | acc::kPrivate, "a.b", "[La//b;"));
  const Blob lines = counted({{U2{9}, U2{1}}});
  const Blob variables = counted({{U2{5}, U2{5}, writer.utf8(";"), writer.utf8("?"), U2{99}}});
  writer.add_method(
      0, "<run>", "(La.b;[I)La.b;",
      {.code = {Opcode::aconst_null, Opcode::areturn},
       .handlers = {{U2{1}, U2{1}, U2{0}, U2{0}}},
       .attributes = {writer.attribute("LineNumberTable", lines), writer.attribute("LocalVariableTable", variables)}});
  return writer;
}

TEST_CASE("a lenient check lets any names, flags and debugging tables pass") {
  CHECK(checked(sloppy_class().bytes(), Strictness::lenient) == "accepted");
  CHECK_THAT(checked(sloppy_class().bytes(), Strictness::strict), Catch::StartsWith("ClassFormatError"));
}

TEST_CASE("a lenient check refuses what the VM could not read") {
  ClassWriter writer;
  const Blob code{Opcode::return_};
  SECTION("a descriptor with no end") { writer.method_ref("T", "f", "(La"); }
  SECTION("an array of nothing") { writer.class_ref("["); }
  SECTION("a class with no name") { writer.class_ref(""); }
  SECTION("an index of the wrong kind") { writer.attributes = {writer.attribute("SourceFile", writer.class_ref("T"))}; }
  SECTION("no code") { writer.methods.push_back(writer.member(0, "f", "()V")); }
  SECTION("no room for the arguments") { writer.add_method(0, "f", "(J)V", {.code = code, .max_locals = 2}); }
  SECTION("a range that starts outside the code") {
    writer.add_method(0, "f", "()V", {.code = code, .handlers = {{U2{2}, U2{1}, U2{0}, U2{0}}}});
  }
  SECTION("a variable whose name is no text") {
    const Blob variables = counted({{U2{0}, U2{1}, U2{0}, writer.utf8("I"), U2{0}}});
    writer.add_method(0, "f", "()V", {.code = code, .attributes = {writer.attribute("LocalVariableTable", variables)}});
  }
  CHECK_THAT(checked(writer.bytes(), Strictness::lenient), Catch::StartsWith("ClassFormatError"));
}

TEST_CASE("a mutant that passes a lenient check can be read without further checks") {
  const std::vector<uint8_t> original = sloppy_class().bytes();
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::vector<uint8_t> bytes = mutated(original, random);
    if (checked(bytes, Strictness::lenient) != "accepted") continue;
    ++accepted;
    REQUIRE_NOTHROW(read_as_the_vm_does(ClassFile(bytes)));
  }
  CHECK(accepted > 1'000);
}

}  // namespace
}  // namespace peep::vm::testing
