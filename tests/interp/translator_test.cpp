// The translator's output, instruction by instruction. The methods are those of programs/Translated.java.
#include "interp/translate/translator.h"

#include <fmt/format.h>

#include <algorithm>
#include <catch2/catch.hpp>

#include "tests/interp/running_vm.h"
#include "tests/vm/class_writer.h"

namespace peep::vm::testing {
namespace {

std::unique_ptr<Code> first_translation(const std::string& name) {
  return translate(body_of("Translated", name), Tier::plain);
}

std::string plain(const std::string& name) { return instructions_of(*first_translation(name)); }

const Code& latest(const std::string& name) { return *body_of("Translated", name).code(); }

// For what javac never writes. The method takes two ints and returns one, and needs no stack map.
std::string plain_bytecode(const Blob& code) {
  ClassWriter writer(kJava5);
  writer.add_method(acc::kStatic, "m", "(II)I", {code});
  return instructions_of(*translate(define(writer.bytes()).methods[0].current_body(), Tier::plain));
}

std::string catches_of(const Code& code) {
  std::string text;
  for (const Code::Catch& range : code.catches)
    text += fmt::format("[{} {} -> {}]", range.start, range.end, range.target);
  return text;
}

std::string fusions_of(const Code& code) {
  std::string text;
  for (const Outline::Entry& entry : outline_of(code).instructions) {
    if (!entry.fused_with.empty()) text += fmt::format("[{} {}]", entry.offset, fmt::join(entry.fused_with, " "));
  }
  return text;
}

// Registers

TEST_CASE("loads cost nothing, and a temporary is used again as soon as it is free") {
  CHECK(plain("expression") == R"(
   0  warm_up left=10
  16  binary.iadd r3 = r0, r1
  32  binary.isub r4 = r1, r2
  48  binary.imul r3 = r3, r4
  64  binary.iadd r3 = r3, r0
  80  return_value r3
)");
}

TEST_CASE("a long or a double takes one register, and a result goes straight to its local") {
  CHECK(plain("wideLocals") == R"(
   0  warm_up left=10
  16  unary.i2l r4 = r2
  32  binary.ladd r3 = r0, r4
  48  unary.d2l r4 = r1
  64  binary.ladd r4 = r3, r4
  80  return_value r4
)");
}

TEST_CASE("a local's old value is set aside before the local changes") {
  CHECK(plain("oldValue") == R"(
   0  warm_up left=10
  16  move r1 = r0
  32  binary_constant.iadd r0 = r0, 1
  48  binary.iadd r1 = r1, r0
  64  return_value r1
)");
}

TEST_CASE("a copy made by dup follows its value into the local") {
  CHECK(plain("chained") == R"(
   0  warm_up left=10
  16  binary.imul r1 = r0, r0
  32  move r2 = r1
  48  binary.iadd r3 = r1, r2
  64  return_value r3
)");
}

TEST_CASE("dup2 and dup_x2 cost nothing") {
  CHECK(plain("compound") == R"(
   0  warm_up left=10
  16  get_element.bits32 r2 = r0, r1
  32  binary_constant.iadd r2 = r2, 2
  48  put_element.bits32 r0, r1 = r2
  64  return_value r2
)");
}

TEST_CASE("swap and dup_x1 only rename values") {
  const Blob code{Opcode::iload_0, Opcode::iload_1, Opcode::swap,   Opcode::dup_x1,
                  Opcode::isub,    Opcode::isub,    Opcode::ireturn};
  CHECK(plain_bytecode(code) == R"(
   0  warm_up left=10
  16  binary.isub r2 = r1, r0
  32  binary.isub r2 = r0, r2
  48  return_value r2
)");
}

TEST_CASE("two locals that are exchanged through the stack need one temporary") {
  const Blob code{Opcode::iload_0, Opcode::iload_1, Opcode::istore_0, Opcode::istore_1,
                  Opcode::iload_0, Opcode::iload_1, Opcode::isub,     Opcode::ireturn};
  CHECK(plain_bytecode(code) == R"(
   0  warm_up left=10
  16  move r2 = r0
  32  move r0 = r1
  48  move r1 = r2
  64  binary.isub r2 = r0, r1
  80  return_value r2
)");
}

// Constants

TEST_CASE("an int constant is an operand wherever an instruction has room for it") {
  CHECK(plain("intConstants") == R"(
   0  warm_up left=10
  16  binary_constant.imul r1 = r0, 3
  32  binary_constant.iadd r1 = r1, -5
  48  divide_by_constant.idiv r1 = r1, 7
  80  constant r2 = 100000
  96  binary.isub r2 = r2, r0
 112  constant r3 = -2
 128  binary.irem r2 = r2, r3
 144  binary.iadd r1 = r1, r2
 160  return_value r1
)");
}

TEST_CASE("constants keep their types") {
  CHECK(plain("wideConstants") == R"(
   0  warm_up left=10
  16  wide_constant r2 = 1.5
  40  constant r3 = 4294967295L
  56  binary_constant.lshl r4 = r0, 3
  72  binary.land r4 = r4, r3
  88  unary.l2d r4 = r4
 104  binary.dadd r4 = r2, r4
 120  binary_constant.fmul r5 = r1, 2.0f
 136  unary.f2d r5 = r5
 152  binary.dadd r4 = r4, r5
 168  binary_wide_constant.ladd r5 = r0, 10000000000L
 192  unary.l2d r5 = r5
 208  binary.dadd r4 = r4, r5
 224  return_value r4
)");
}

TEST_CASE("a string is loaded when it has been resolved, and is listed escaped and cut short") {
  CHECK(plain("otherConstants") == R"(
   0  warm_up left=10
  16  constant r1 = null
  32  put_element_at.reference r0, 0 = r1
  48  unquickened_load r1 = "tab\t \"quote\" \u001b[2J \u202e"
  72  put_element_at.reference r0, 1 = r1
  88  unquickened_load r1 = "é and more than two doze"...
 112  return_value r1
)");
}

// Control

TEST_CASE("a comparison and its branch are one instruction") {
  CHECK(plain("comparisons") == R"(
   0  warm_up left=10
  16  branch_constant.int r0 <= 5 -> 152
  40  branch_zero.int r0 == 0 -> 152
  56  branch_constant.long r1 < 7L -> 152
  80  branch_constant.double r2 !< 1.0 -> 152
 104  branch_zero.int r3 == 0 -> 152
 120  constant r4 = 1
 136  return_value r4
 152  constant r4 = 0
 168  return_value r4
)");
}

TEST_CASE("both ways into a merge leave the value in one register") {
  CHECK(plain("merge") == R"(
   0  warm_up left=10
  16  branch.int r0 <= r1 -> 80
  32  constant r2 = 1
  48  move r3 = r0
  64  jump -> 128
  80  unary.ineg r2 = r1
  96  move r3 = r2
 112  constant r2 = 1
 128  binary.iadd r2 = r2, r3
 144  return_value r2
)");
}

TEST_CASE("a loop counts towards the warm-up at its header, and its way back is marked") {
  CHECK(plain("loops") == R"(
   0  warm_up left=10
  16  warm_up left=10
  32  branch_constant.int r0 <= 9 -> 104
  56  divide_by_constant.idiv r0 = r0, 2
  88  jump_back -> 16
 104  warm_up left=10
 120  binary_constant.iadd r0 = r0, -1
 136  branch_zero_back.int r0 > 0 -> 104
 152  return_value r0
)");
}

TEST_CASE("a dense switch is a table") {
  CHECK(plain("denseSwitch") == R"(
   0  warm_up left=10
  16  table_switch r0, -1 -> 56, 0 -> 88, 1 -> 152, 2 -> 120, else -> 152
  56  constant r1 = 10
  72  return_value r1
  88  constant r1 = 20
 104  return_value r1
 120  constant r1 = 30
 136  return_value r1
 152  return_value r0
)");
}

TEST_CASE("a sparse switch has its keys") {
  CHECK(plain("sparseSwitch") == R"(
   0  warm_up left=10
  16  lookup_switch r0, -1000 -> 56, 1000 -> 88, else -> 120
  56  constant r1 = 1
  72  return_value r1
  88  constant r1 = 2
 104  return_value r1
 120  return_value r0
)");
}

TEST_CASE("a call takes any number of arguments from any registers") {
  CHECK(plain("manyArguments") == R"(
   0  warm_up left=10
  16  branch_zero.int r0 != 0 -> 64
  32  constant r7 = 0
  48  return_value r7
  64  unquickened_call r7 = Translated.manyArguments(r6, r5, r4, r3, r2, r1, r0)
 104  return_value r7
)");
}

TEST_CASE("a subroutine is copied to each of its callers, and its method is never optimised") {
  const Blob callers{Opcode::jsr, U2{8}, Opcode::jsr, U2{5}, Opcode::iload_0, Opcode::ireturn};
  const Blob subroutine{Opcode::astore_2, Opcode::iinc, 0, 7, Opcode::ret, 2};
  CHECK(plain_bytecode({callers, subroutine}) == R"(
   0  constant r2 = null
  16  binary_constant.iadd r0 = r0, 7
  32  jump_back -> 48
  48  constant r2 = null
  64  binary_constant.iadd r0 = r0, 7
  80  jump_back -> 96
  96  return_value r0
)");
}

// Handlers

TEST_CASE("a handler finds its exception in the first temporary") {
  const std::unique_ptr<Code> code = first_translation("handled");
  CHECK(instructions_of(*code) == R"(
   0  warm_up left=10
  16  binary.idiv r3 = r0, r1
  32  return_value r3
  48  move r2 = r3
  64  constant r3 = -1
  80  return_value r3
)");
  CHECK(catches_of(*code) == "[16 48 -> 48]");
}

TEST_CASE("a synchronized method unlocks on both ways out") {
  const std::unique_ptr<Code> code = first_translation("locked");
  CHECK(instructions_of(*code) == R"(
   0  warm_up left=10
  16  monitor_enter r0
  32  array_length r2 = r1
  48  monitor_exit r0
  64  return_value r2
  80  monitor_exit r0
  96  rethrow r2
)");
  CHECK(catches_of(*code) == "[32 80 -> 80]");
}

// Quickening

TEST_CASE("an instruction is quickened in its place when it first runs, and not before") {
  CHECK(plain("members") == R"(
   0  warm_up left=10
  16  unquickened_check_cast r0, Translated$Square
  40  move r2 = r0
  56  unquickened_load r3 = Translated.counter
  80  unquickened_put_field r2, Translated$Square.side = r3
  96  branch_zero.int r1 == 0 -> 160
 112  unquickened_load r3 = Translated$Late.value
 136  unquickened_put_static Translated.counter = r3
 160  unquickened_instance_of r3 = r0, Translated$Shape
 184  branch_zero.int r3 == 0 -> 248
 200  unquickened_get_field r3 = r2, Translated$Square.side
 216  unquickened_new_array r3 = r3, Translated$Square
 232  return_value r3
 248  unquickened_load r3 = "none"
 272  return_value r3
)");
  run("Translated", "runMembers");
  CHECK(instructions_of(latest("members")) == R"(
   0  warm_up left=9
  16  check_cast r0, Translated$Square depth=1
  40  move r2 = r0
  56  get_static.bits32 r3 = &Translated.counter
  80  put_field.bits32 r2, side@8 = r3
  96  branch_zero.int r1 == 0 -> 160
 112  unquickened_load r3 = Translated$Late.value
 136  unquickened_put_static Translated.counter = r3
 160  instance_of_cached r3 = r0, Translated$Shape
 184  branch_zero.int r3 == 0 -> 248
 200  get_field.bits32 r3 = r2, side@8
 216  new_array.bits32 r3 = r3, Translated$Square[]
 232  return_value r3
 248  unquickened_load r3 = "none"
 272  return_value r3
)");
}

TEST_CASE("a virtual call remembers one class, and gives up at the second") {
  run("Translated", "runLearningOnSquare");
  CHECK(instructions_of(latest("learning")) == R"(
   0  warm_up left=9
  16  call_monomorphic r1 = Translated$Shape.area(r0) for Translated$Square
  56  return_value r1
)");
  run("Translated", "runLearningOnLine");
  CHECK(instructions_of(latest("learning")) == R"(
   0  warm_up left=8
  16  call_megamorphic r1 = Translated$Shape.area(r0)
  56  return_value r1
)");
}

TEST_CASE("optimised code has static finals as constants, and no branch on one") {
  run_often("Translated", "runFolded");
  CHECK(instructions_of(latest("folded")) == R"(
   0  binary_constant.imul r1 = r0, 3
  16  return_value r1
)");
}

// Inlining

TEST_CASE("an inlined call leaves only its charge, and none if the callee calls nothing") {
  run_often("Translated", "runInlining");
  CHECK(instructions_of(latest("nested")) == R"(
   0  charge cost=1
  16  binary.iadd r1 = r0, r0
  32  binary.iadd r2 = r1, r1
  48  binary_constant.iadd r1 = r2, 1
  64  return_value r1
)");
}

TEST_CASE("a virtual call is inlined behind a guard, which falls back on a real call") {
  run_often("Translated", "runInlining");
  CHECK(instructions_of(latest("guarded")) == R"(
   0  guard_receiver r0, Translated$Square cost=0 -> 104
  24  get_field.bits32 r1 = r0, side@8
  40  get_field.bits32 r2 = r0, side@8
  56  binary.imul r1 = r1, r2
  72  binary_constant.iadd r1 = r1, 1
  88  return_value r1
 104  call_megamorphic r1 = Translated$Shape.area(r0)
 144  jump -> 72
)");
}

TEST_CASE("a call that can have only one target needs only a null check") {
  run_often("Translated", "runInlining");
  CHECK(instructions_of(latest("finalReceiver")) == R"(
   0  check_receiver r0 cost=0
  16  get_field.bits32 r1 = r0, side@8
  32  get_field.bits32 r2 = r0, side@8
  48  binary.imul r1 = r1, r2
  64  return_value r1
)");
}

TEST_CASE("a call that has seen two classes is sampled, and then has a guard for each") {
  run_often("Translated", "runInlining");
  run_often("Translated", "runInlining");
  CHECK(instructions_of(latest("twoReceivers")) == R"(
   0  guard_receiver r0, Translated$Square cost=0 -> 88
  24  get_field.bits32 r1 = r0, side@8
  40  get_field.bits32 r2 = r0, side@8
  56  binary.imul r1 = r1, r2
  72  return_value r1
  88  guard_receiver r0, Translated$Line cost=0 -> 144
 112  constant r1 = 0
 128  return_value r1
 144  call_megamorphic r1 = Translated$Shape.area(r0)
 184  return_value r1
)");
}

TEST_CASE("a callee with a loop or a handler is not inlined") {
  run_often("Translated", "runInlining");
  CHECK(instructions_of(latest("notInlined")) == R"(
   0  call_static r1 = Translated.loops(r0)
  40  constant r2 = 1
  56  call_static r2 = Translated.handled(r0, r2)
  96  binary.iadd r1 = r1, r2
 112  return_value r1
)");
}

TEST_CASE("a method handle is inlined down to its target") {
  run("Translated", "runHandle");
  const Code& code = latest("throughHandle");
  const auto target = std::ranges::find(code.scopes, &body_of("Translated", "twice"), &Code::Scope::body);
  REQUIRE(target != code.scopes.end());
  CHECK(target->dispatch == Dispatch::static_member);
  CHECK_THAT(instructions_of(code), Catch::Contains("guard_target.handle"));
}

TEST_CASE("a method that nothing overrides needs no guard, until a class does") {
  run_often("Translated", "runChecks");
  CHECK(instructions_of(latest("unoverridden")) == R"(
   0  check_receiver r0 cost=0
  16  constant r1 = 1
  32  return_value r1
)");
  run("Translated", "runOverrider");
  CHECK(body_of("Translated", "unoverridden").code() == nullptr);
  run_often("Translated", "runChecks");
  CHECK_THAT(instructions_of(latest("unoverridden")), Catch::Contains("guard_receiver r0, Translated$Open"));
}

// What optimised code leaves out

TEST_CASE("a test that has passed stands for the cast and the null check, and a throw is laid out last") {
  run_often("Translated", "runChecks");
  CHECK(instructions_of(latest("checkedOnce")) == R"(
   0  instance_of r2 = r0, Translated$Square depth=1
  24  branch_zero.int r2 == 0 -> 152
  40  move r1 = r0
  56  get_field.bits32 r2 = r1, side@8
  72  branch_zero.int r2 <= 0 -> 152
  88  get_field.bits32 r2 = r1, side@8
 104  get_field.bits32 r3 = r1, side@8
 120  binary.imul r2 = r2, r3
 136  return_value r2
 152  unquickened_load r2 = Translated$Refusal
 176  call_direct Translated$Refusal.<init>(r2)
 216  throw_exception r2
)");
}

TEST_CASE("arithmetic on constants is done, and a masked byte is loaded without its sign") {
  run_often("Translated", "runChecks");
  CHECK(instructions_of(latest("unsignedByte")) == R"(
   0  get_element.uint8 r2 = r0, r1
  16  binary_constant.iadd r2 = r2, 24
  32  return_value r2
)");
}

// Fusion

TEST_CASE("fusion follows a loop's way back, leaves every instruction in place, and is only for optimised code") {
  run_often("Translated", "runSum");
  CHECK(instructions_of(latest("sum")) == R"(
   0  constant r1 = 0
  16  constant r2 = 0
  32  array_length r3 = r0
  48  branch.int r2 >= r3 -> 128
  64  get_element.bits32 r3 = r0, r2
  80  binary.iadd r1 = r1, r3
  96  binary_constant.iadd r2 = r2, 1
 112  jump_back -> 32
 128  return_value r1
)");
  CHECK(fusions_of(latest("sum")) == "[0 16][16 32][32 48][48 64][64 80][80 96][96 112 32 48][112 32]");
  CHECK(fusions_of(*latest("sum").previous).empty());
}

}  // namespace
}  // namespace peep::vm::testing
