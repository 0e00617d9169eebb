// The rules are compared with HotSpot's one by one in tests/java/classfiles. These tests cover what needs no oracle,
// and what an assembler will not write.
#include "interp/verify/verifier.h"

#include <catch2/catch.hpp>

#include "interp/verify/value_type.h"
#include "tests/interp/model_hierarchy.h"
#include "tests/vm/class_writer.h"
#include "vm/classfile/bytecode.h"
#include "vm/classfile/format_check.h"

namespace peep::vm::testing {
namespace {

using Catch::Contains;
using Catch::StartsWith;
using verifier::Algorithm;
using verifier::ValueType;
using enum Opcode;

constexpr int kIntegerItem = 1, kObjectItem = 7, kOneItemFrame = 64, kAppendOne = 252;

std::string outcome(const std::vector<uint8_t>& bytes) {
  return outcome_of([&] {
    const ClassFile file(bytes);
    check_format(file);
    ModelHierarchy hierarchy;
    verifier::verify_methods(file, file.methods, hierarchy);
  });
}

std::string outcome(ClassWriter writer, const Body& body, std::string_view descriptor = "(I)V") {
  writer.add_method(acc::kStatic, "f", descriptor, body);
  return outcome(writer.bytes());
}

std::string outcome(int version, const Body& body) { return outcome(ClassWriter(version), body); }

TEST_CASE("assignability loads only the classes that decide it") {
  const auto loads = [](std::string_view from, std::string_view to, bool expected) {
    ModelHierarchy hierarchy;
    CHECK(is_assignable(hierarchy, Algorithm::type_checking, ValueType::of_descriptor(from),
                        ValueType::of_descriptor(to)) == expected);
    return hierarchy.loaded;
  };
  using Names = std::set<std::string>;
  CHECK(loads("LA;", "LA;", true).empty());
  CHECK(loads("[[LA;", "[Ljava/lang/Object;", true).empty());
  CHECK(loads("[I", "[Ljava/lang/Object;", false).empty());
  CHECK(loads("LA;", "LRunnable;", true) == Names{"Runnable"});
  CHECK(loads("[I", "LRunnable;", false) == Names{"Runnable"});
  CHECK(loads("[LA$B;", "[LA;", true) == Names{"A", "A$B"});
  CHECK(loads("LA;", "LA$B;", false) == Names{"A", "A$B"});
}

TEST_CASE("a merge is symmetric, and both types are assignable to it") {
  ModelHierarchy hierarchy;
  std::vector<ValueType> types = {verifier::kNull, verifier::kTop, verifier::kUninitializedThis};
  for (const char* descriptor : {"I", "J", "[I", "[[I", "[[J", "LA;", "LA$B;", "LA$C;", "[LA$B;", "[LA$C;", "[[LA;",
                                 "LRunnable;", "Ljava/lang/Cloneable;", "[Ljava/lang/Object;"}) {
    types.push_back(ValueType::of_descriptor(descriptor));
  }
  for (const ValueType& one : types) {
    for (const ValueType& other : types) {
      INFO(one.to_string() << " and " << other.to_string());
      const ValueType merged = merge(hierarchy, one, other);
      CHECK(merged == merge(hierarchy, other, one));
      CHECK(is_assignable(hierarchy, Algorithm::type_checking, one, merged));
    }
  }
  CHECK(merge(hierarchy, ValueType::of_descriptor("[LA$B;"), ValueType::of_descriptor("[LA$C;")).to_string() ==
        "'[LA;'");
}

TEST_CASE("an error names the method, the instruction and the types") {
  CHECK(outcome(61, {{iload_0, fconst_0, iadd, return_}}) ==
        "VerifyError: Bad type on operand stack\nException Details:\n  Location:\n    T.f(I)V @2: iadd\n"
        "  Reason:\n    Type float is not assignable to integer\n");
}

TEST_CASE("operands are checked by both algorithms") {
  const int version = GENERATE(49, 61);
  CHECK_THAT(outcome(version, {{sipush, U2{0}, goto_, U2{-2}}}), Contains("Illegal target of jump"));
  CHECK_THAT(outcome(version, {{goto_w, U4{INT32_MAX}}}), Contains("Illegal target of jump"));
  CHECK_THAT(outcome(version, {{ldc, 1, return_}}), Contains("Illegal type at constant pool entry 1"));
  CHECK_THAT(outcome(version, {{getstatic, U2{999}, return_}}), Contains("Illegal type at constant pool entry 999"));
  CHECK_THAT(outcome(version, {{return_, 0xFF}}), StartsWith("VerifyError: Bad instruction"));
  CHECK_THAT(outcome(version, {{iload_0, lookupswitch, 0, 0, U4{-1}, U4{2}, U4{5}, U4{-1}, U4{5}, U4{-1}}}),
             Contains("Bad lookupswitch"));
  CHECK_THAT(outcome(version, {.code = {sipush, U2{0}, return_}, .handlers = {{U2{0}, U2{3}, U2{1}, U2{0}}}}),
             StartsWith("ClassFormatError: Illegal exception table handler_pc 1"));

  ClassWriter writer(version);
  const U2 run = writer.member_ref(ConstantTag::interface_method, "Runnable", "run", "(J)V");
  CHECK(outcome(writer, {{aconst_null, lconst_0, invokeinterface, run, 3, 0, return_}}) == "accepted");
  CHECK_THAT(outcome(writer, {{aconst_null, lconst_0, invokeinterface, run, 2, 0, return_}}), Contains("args count"));
}

TEST_CASE("only version 50 falls back on inference") {
  const Body unmapped{{iload_0, ifeq, U2{3}, return_}};
  CHECK(outcome(50, unmapped) == "accepted");
  CHECK_THAT(outcome(51, unmapped), Contains("Expecting a stackmap frame at branch target 4"));

  const Body unreadable{.code = unmapped.code, .frames = {{kAppendOne, U2{4}, 99}}};
  CHECK(outcome(49, unreadable) == "accepted");
  CHECK_THAT(outcome(50, unreadable), StartsWith("ClassFormatError: StackMapTable format error: bad verification"));
}

TEST_CASE("a method that would take gigabytes to verify is refused") {
  constexpr int kLastLocal = 65'000;
  Body body{.code = {iconst_0, wide, istore, U2{kLastLocal}}, .max_locals = kLastLocal + 1};
  for (int block = 0; block < 10'000; ++block) body.code += {goto_, U2{3}};
  body.code += return_;
  CHECK_THAT(outcome(49, body), StartsWith("VerifyError: Method is too complex to verify"));
}

ClassWriter sample(int version) {
  ClassWriter writer(version);
  const U2 error = writer.class_ref("AnError");
  const U2 init = writer.method_ref("AnError", "<init>", "(J)V");
  const U2 field = writer.member_ref(ConstantTag::field, "T", "x", "[[I");
  const Blob loop{iconst_0, istore_1, iinc, 1, 1, iload_1, iload_0, if_icmplt, U2{-5}};
  const Blob guarded{getstatic, field, iload_1, aaload, iload_0, iaload, dup, iadd, i2l, lstore_2};
  const Blob raise{new_, error, dup, lload_2, invokespecial, init, athrow};
  writer.add_method(acc::kStatic, "f", "(I)I",
                    {.code = {loop, guarded, raise, pop, iload_1, ireturn},
                     .frames = {{kAppendOne, U2{2}, kIntegerItem}, {kOneItemFrame + 27, kObjectItem, error}},
                     .handlers = {{U2{10}, U2{30}, U2{30}, error}}});
  if (version <= 50) {
    writer.add_method(acc::kStatic, "g", "()V",
                      {{jsr, U2{7}, jsr, U2{4}, return_, astore_1, lconst_0, lstore_2, ret, 1}});
  }
  return writer;
}

// A little of what the translator takes for granted, checked without the verifier's help.
void require_sound_structure(const ClassFile& file, const CodeAttribute& code) {
  std::set<int32_t> starts, targets;
  for (uint32_t bci = 0; bci < code.bytecode.size(); bci += decode(code.bytecode, bci).length) {
    const Bytecode instruction = decode(code.bytecode, bci);
    starts.insert(static_cast<int32_t>(bci));
    if (instruction.has_target()) targets.insert(instruction.operand);
    if (is_between(instruction.opcode, istore, astore)) REQUIRE(instruction.operand < code.max_locals);
    if (is_between(instruction.opcode, getstatic, invokeinterface))
      REQUIRE_NOTHROW(file.pool.member(instruction.operand));
  }
  for (const ExceptionHandler& handler : code.handlers) targets.insert(handler.handler);
  REQUIRE(std::includes(starts.begin(), starts.end(), targets.begin(), targets.end()));
}

TEST_CASE("a mutant that verifies has a sound structure") {
  const std::vector<uint8_t> original = sample(GENERATE(49, 50, 61)).bytes();
  REQUIRE(outcome(original) == "accepted");
  std::mt19937 random(1);
  int accepted = 0, unverifiable = 0;
  for (int round = 0; round < 10'000; ++round) {
    const std::vector<uint8_t> bytes = mutated(original, random);
    const std::string result = outcome(bytes);
    unverifiable += result.starts_with("VerifyError") ? 1 : 0;
    if (result != "accepted") continue;
    ++accepted;
    const ClassFile file(bytes);
    for (const MemberInfo& method : file.methods) {
      if (const auto code = method.attributes.find(file.pool, "Code"))
        require_sound_structure(file, CodeAttribute(*code));
    }
  }
  CHECK(accepted > 300);
  CHECK(unverifiable > 300);
}

}  // namespace
}  // namespace peep::vm::testing
