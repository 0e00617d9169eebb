#include "vm/instruments/debugger/state/registers.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "interp/translate/translation.h"
#include "vm/classfile/bytecode.h"
#include "vm/instruments/debugger/state/variables.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/events.h"

namespace peep::vm::debugger {
namespace {

struct Placed {
  uint8_t scope;
  uint16_t slot;
  Value place;
};

struct RegisterNotes {
  // A store wins, since an inlined call copies an argument that it assigns.
  std::vector<Placed> arguments, stored;
  std::vector<std::pair<uint32_t, uint32_t>> borrowed;  // a site's offset, and a local's register
  bool has_own_locals = false;                          // few translations are ever asked for those
  std::map<std::pair<const Code::Site*, uint8_t>, std::vector<uint32_t>> dead_references;
};
using NotesByCode = std::unordered_map<const Code*, RegisterNotes>;

// A local that is no parameter is stored to, and the step that does so names its register.
void note_stores(const FlowGraph& graph, bool is_for_inlined, std::vector<Placed>& stored) {
  for (const Step& step : graph.steps) {
    const bool stores = is_between(step.opcode, Opcode::istore, Opcode::astore) || step.opcode == Opcode::iinc;
    if (!stores || (step.scope != 0) != is_for_inlined || graph.scopes[step.scope].body == nullptr) continue;
    const Bytecode bytecode = decode(graph.bytecode[step.scope], step.bci);
    if (bytecode.opcode != step.opcode) continue;  // the translator's own
    stored.push_back({step.scope, static_cast<uint16_t>(bytecode.operand), {Type::i, uint32_t(step.operand)}});
  }
}

class RegisterProber final : public Prober {
 public:
  explicit RegisterProber(Translation& translation) : translation_(translation) {
    if (translation.graph().scopes.size() > 1) note_stores(translation.graph(), true, notes_.stored);
  }

  void at_block(const Block& block) override {
    if (std::exchange(has_begun_, true)) return;
    for (uint8_t scope = block.scope; scope != 0; scope = translation_.graph().scopes[scope].caller) {
      at_inlined_call(scope);
    }
  }

  // Its arguments stay where they are until it returns.
  void at_inlined_call(uint8_t scope) override {
    size_t index = translation_.argument_base(scope);
    for (const Parameter& parameter : parameters_of(translation_.graph().scopes[scope].body->method)) {
      notes_.arguments.push_back({scope, parameter.slot, translation_.operands()[index++]});
    }
  }

  void at_site(const Step& /*step*/, uint32_t offset) override {
    for (const Value& value : translation_.operands()) {
      if (value.reg < translation_.graph().local_count) notes_.borrowed.emplace_back(offset, value.reg);
    }
  }

  void after_layout(Code& code) override {
    for (auto& [offset, reg] : notes_.borrowed) offset = translation_.assembler().placed(offset);
    lasting<NotesByCode>()[&code] = std::move(notes_);
  }

 private:
  Translation& translation_;
  RegisterNotes notes_;
  bool has_begun_ = false;
};

// Every translation gives the method's own locals the same registers.
RegisterNotes& notes_on(const Code& code) {
  RegisterNotes& notes = lasting<NotesByCode>().at(&code);
  if (std::exchange(notes.has_own_locals, true)) return notes;
  Body& body = *code.scopes[0].body;
  uint32_t reg = 0;
  for (const auto [slot, type] : parameters_of(body.method)) notes.arguments.push_back({0, slot, {type, reg++}});
  note_stores(FlowGraph(body, Tier::plain), false, notes.stored);
  return notes;
}

// The handler that unlocks a synchronized method stands at bytecode 0, whatever has become of the locals.
bool is_unlocking_on_the_way_out(const Code& code, const Code::Site& site) {
  return site.bci == 0 && (site.operation == Opcode::monitorexit || site.operation == pseudo::kRethrow ||
                           (site.operation == Code::kBlockStart && &site != code.sites.data()));
}

void add_dead_references(const Call& call, std::vector<uint32_t>& registers) {
  const std::vector<bool> slots = reference_slots(*call.code->scopes[call.scope].body, call.position.bci);
  for (size_t slot = 0; slot < slots.size(); ++slot) {
    const std::optional<Value> place = slots[slot] ? place_of_local(call, slot) : std::nullopt;
    if (!place || place->is_constant() || is_live_reference(call, place->reg)) continue;
    if (std::ranges::count(registers, place->reg) == 0) registers.push_back(place->reg);
  }
}

}  // namespace

void note_registers() {
  events::translating.listen([](Translation& begun) { begun.add(std::make_unique<RegisterProber>(begun)); });
  events::code_discarded.listen([](Code& code) { lasting<NotesByCode>().erase(&code); });
  events::classes_unloading.listen([](std::span<Class* const> classes) {
    const auto forget = [](const Code& code) { lasting<NotesByCode>().erase(&code); };
    for (const Class* cls : classes) cls->for_each_body([&](const Body& body) { body.for_each_code(forget); });
  });
}

std::optional<Value> place_of_local(const Call& call, uint16_t slot) {
  const RegisterNotes& notes = notes_on(*call.code);
  for (const std::vector<Placed>* known : {&notes.stored, &notes.arguments}) {
    for (const Placed& local : *known) {
      if (local.scope == call.scope && local.slot == slot) return local.place;
    }
  }
  return std::nullopt;
}

bool is_live_reference(const Call& call, uint32_t reg) {
  return (call.code->references_at(call.frame.pc)[reg / 64] >> reg % 64 & 1) != 0;
}

bool is_borrowed(const Call& call, uint32_t reg) {
  const uint32_t offset = call.code->site_at(call.frame.pc).offset;
  return reg >= call.code->exception_register ||
         std::ranges::count(notes_on(*call.code).borrowed, std::pair(offset, reg)) != 0;
}

const std::vector<uint32_t>& dead_references_of(const Frame& frame, const Code& code) {
  const Code::Site& site = code.site_at(frame.pc);
  const auto [known, is_new] = notes_on(code).dead_references.try_emplace({&site, frame.site(code).scope});
  if (is_new && !is_unlocking_on_the_way_out(code, site)) {
    std::vector<uint32_t>& registers = known->second;
    for_each_call({frame, frame.caller().fp}, [&](const Call& call) { add_dead_references(call, registers); });
  }
  return known->second;
}

}  // namespace peep::vm::debugger
