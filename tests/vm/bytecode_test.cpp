#include "vm/classfile/bytecode.h"

#include <catch2/catch.hpp>
#include <string>

#include "tests/vm/class_writer.h"

namespace peep::vm::testing {
namespace {

// "opcode operand extra/length"
std::string decoded(const Blob& code, uint32_t bci = 0) {
  const Bytecode bytecode = decode(code.bytes, bci);
  return std::string(info(bytecode.opcode).name) + ' ' + std::to_string(bytecode.operand) + ' ' +
         std::to_string(bytecode.extra) + '/' + std::to_string(bytecode.length);
}

TEST_CASE("short and wide forms decode to the general one") {
  CHECK(decoded(Opcode::dload_3) == "dload 3 0/1");
  CHECK(decoded(Opcode::astore_0) == "astore 0 0/1");
  CHECK(decoded({Opcode::wide, Opcode::lstore, U2{300}}) == "lstore 300 0/4");
  CHECK(decoded({Opcode::wide, Opcode::iinc, U2{300}, U2{-400}}) == "iinc 300 -400/6");
  CHECK(decoded({Opcode::ldc_w, U2{40'000}}) == "ldc 40000 0/3");
  CHECK(decoded({Opcode::nop, Opcode::jsr_w, U4{-1}}, 1) == "jsr 0 0/5");
}

TEST_CASE("operands have the right sign") {
  CHECK(decoded({Opcode::bipush, 0xFF}) == "bipush -1 0/2");
  CHECK(decoded({Opcode::sipush, U2{-300}}) == "sipush -300 0/3");
  CHECK(decoded({Opcode::iload, 0xFF}) == "iload 255 0/2");
  CHECK(decoded({Opcode::iinc, 0xFF, 0xFF}) == "iinc 255 -1/3");
  CHECK(decoded({Opcode::multianewarray, U2{7}, 0xFF}) == "multianewarray 7 255/4");
  CHECK(decoded({Opcode::nop, Opcode::nop, Opcode::ifnull, U2{-1}}, 2) == "ifnull 1 0/3");
}

TEST_CASE("switches are aligned, and their targets absolute") {
  const Blob table{Opcode::nop, Opcode::tableswitch, 0, 0, U4{9}, U4{INT32_MAX - 1}, U4{INT32_MAX}, U4{-1}, U4{4}};
  CHECK(decoded(table, 1) == "tableswitch 10 0/23");
  const std::vector<SwitchCase> cases = switch_cases(table.bytes, 1);
  REQUIRE(cases.size() == 2);
  CHECK(cases[0].target == 0);
  CHECK(cases[1].key == INT32_MAX);

  const Blob lookup{0, 0, 0, Opcode::lookupswitch, U4{1}, U4{1}, U4{-7}, U4{2}};
  CHECK(decoded(lookup, 3) == "lookupswitch 4 0/17");
  CHECK(switch_cases(lookup.bytes, 3).at(0).key == -7);
  CHECK(switch_cases(lookup.bytes, 3).at(0).target == 5);
}

TEST_CASE("a broken instruction is a VerifyError") {
  const std::vector<Blob> broken = {
      0xCA,
      {Opcode::sipush, 0},
      {Opcode::wide, Opcode::iadd, U2{0}},
      {Opcode::wide, Opcode::iinc, U2{0}},
      {Opcode::tableswitch, 0, 0, 0, U4{0}, U4{1}, U4{0}},
      {Opcode::tableswitch, 0, 0, 0, U4{0}, U4{INT32_MIN}, U4{INT32_MAX}},
      {Opcode::lookupswitch, 0, 0, 0, U4{0}, U4{-1}},
  };
  for (const Blob& code : broken) CHECK_THAT(outcome_of([&] { decoded(code); }), Catch::StartsWith("VerifyError"));
}

}  // namespace
}  // namespace peep::vm::testing
