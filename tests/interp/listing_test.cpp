// The list of instructions, and how a listing shows them.
#include "interp/listing/listing.h"

#include <catch2/catch.hpp>
#include <limits>

#include "interp/listing/bytecode_text.h"
#include "interp/listing/instruction_text.h"
#include "interp/translate/translation.h"
#include "tests/interp/running_vm.h"
#include "tests/vm/class_writer.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/events.h"

namespace peep::vm::testing {
namespace {

std::string whole_listing(const Code& code, const SourceLookup& source = {}) {
  return "\n" + list_code(code, outline_of(code), "in a test", source);
}

void ignore_lock(Object* /*object*/, uint32_t /*times*/) {}

TEST_CASE("each handler leads back to its own instruction and variant") {
  for (size_t index = 0; index < kOpCount; ++index) {
    std::set<std::string> mnemonics;
    for (size_t variant = 0; variant < kHandlersByOp[index].size(); ++variant) {
      const Form form(static_cast<Op>(index), variant);
      if (form.handler() == nullptr) continue;
      CAPTURE(mnemonic(form), variant);
      const bool is_unquickened = form.declaration().name.starts_with("unquickened_");
      CHECK(identify(form.handler()) == (is_unquickened ? Op::unquickened_load : form));
      // A branch's condition and a call's arguments show among the operands.
      const Variants variants = form.declaration().variants;
      if (variants != Variants::by_test && variants != Variants::by_arguments) {
        CHECK(mnemonics.insert(mnemonic(form)).second);
      }
    }
  }
}

TEST_CASE("every instruction of the list is emitted somewhere, and can be listed") {
  run_often("Translated", "runInlining");
  run("Translated", "runTheRest");
  run("Translated", "runHandle");
  events::locked.listen(ignore_lock);
  run("Translated", "runLocked");
  events::locked.listen(ignore_lock, false);
  // By now much has been quickened, in the class library too. Code that inlines nothing is always safe to list.
  for_each_class([](const Class& cls) {
    for (const Method& method : cls.methods) {
      if (method.code() != nullptr && method.code()->scopes.size() == 1) instructions_of(*method.code());
    }
  });
  for (const Declaration& declaration : operand::kDeclarations) {
    CAPTURE(declaration.name);
    CHECK(names_listed().contains(std::string(declaration.name)));
  }
}

TEST_CASE("constants are spelled as in source code") {
  CHECK(literal_text(Type::i, Slot::of(-1)) == "-1");
  CHECK(literal_text(Type::j, Slot::of(std::numeric_limits<int64_t>::min())) == "-9223372036854775808L");
  CHECK(literal_text(Type::f, Slot::of(0.1F)) == "0.1f");
  CHECK(literal_text(Type::f, Slot::of(std::numeric_limits<float>::quiet_NaN())) == "NaN");
  CHECK(literal_text(Type::d, Slot::of(-0.0)) == "-0.0");
  CHECK(literal_text(Type::d, Slot::of(1e100)) == "1e+100");
  CHECK(literal_text(Type::d, Slot::of(-std::numeric_limits<double>::infinity())) == "-Infinity");
  CHECK(class_text("[[Ljava/util/Map$Entry;") == "Map$Entry[][]");
}

TEST_CASE("inlined bytecode is indented under its call, and the guard's fallback repeats that call") {
  run_often("Translated", "runInlining");
  const auto source = [](const Class& cls, int /*line*/) { return cls.name == "Translated" ? "its\ttext" : ""; };
  CHECK(whole_listing(*body_of("Translated", "guarded").code(), source) == R"(
int Translated.guarded(Translated$Shape), in a test
locals r0, temporaries r1-r2, 160 bytes
Translated.java:175  its\ttext
   0  aload_0
   1  invokeinterface Translated$Shape.area     0  guard_receiver r0, Translated$Square cost=0 -> 104  (fused with 24)
| Translated.java:18 in Translated$Square.area
|    0  aload_0
|    1  getfield Translated$Square.side        24  get_field.bits32 r1 = r0, side@8  (fused with 40)
|    4  aload_0
|    5  getfield Translated$Square.side        40  get_field.bits32 r2 = r0, side@8  (fused with 56)
|    8  imul                                   56  binary.imul r1 = r1, r2  (fused with 72)
|    9  ireturn
Translated.java:175  its\ttext
   6  iconst_1
   7  iadd                                     72  binary_constant.iadd r1 = r1, 1  (fused with 88)
   8  ireturn                                  88  return_value r1
   1  invokeinterface Translated$Shape.area   104  call_megamorphic r1 = Translated$Shape.area(r0)
                                              144  jump -> 72  (fused with 72)
)");
}

TEST_CASE("a listing escapes names, and does without line numbers") {
  ClassWriter writer;
  const U2 field = writer.member_ref(ConstantTag::field, "p/\x1b]0", "bell\a", "I");
  writer.add_method(
      acc::kStatic, "clear\x1b", "()V",
      {.code = {Opcode::getstatic, field, Opcode::wide, Opcode::istore, U2{300}, Opcode::return_}, .max_locals = 301});
  CHECK(whole_listing(*translate(define(writer.bytes()).methods[0].current_body(), Tier::plain)) == R"(
void T.clear\u001b(), in a test
locals r0, temporaries r1, 56 bytes
                                        0  warm_up left=10
T
   0  getstatic \u001b]0.bell\u0007    16  unquickened_load r0 = \u001b]0.bell\u0007
   3  istore 300
   7  return                           40  return_void
)");
}

TEST_CASE("an instrument's instruction is listed by its own declaration") {
  static constexpr Extension kProbe{
      declare<Instruction>("probe", {.b = operand::kInput, .c = operand::number("answer")}),
      [](Instruction* /*pc*/, Slot* /*fp*/, Carried /*carried*/) {}};
  struct AtReturn final : Prober {
    explicit AtReturn(Assembler& code) : code(code) {}
    void before_return(uint16_t result) override { code.emit_aside(kProbe) = {kProbe.handler, 0, result, 42}; }
    Assembler& code;
  };
  Translation translation(body_of("Translated", "twice"), Tier::plain);
  translation.add(std::make_unique<AtReturn>(translation.assembler()));
  CHECK(instructions_of(*translation.run()) == R"(
   0  warm_up left=10
  16  binary.iadd r1 = r0, r0
  32  probe r1 answer=42
  48  return_value r1
)");
}

}  // namespace
}  // namespace peep::vm::testing
