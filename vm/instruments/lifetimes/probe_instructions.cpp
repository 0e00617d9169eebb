// The probes stop no frame and take no register, so the run is the one without them.
#include "vm/instruments/lifetimes/probe_instructions.h"

#include <array>

#include "interp/handlers/common_operations.h"
#include "interp/translate/translation.h"
#include "vm/instruments/lifetimes/escapes.h"
#include "vm/instruments/profiles/methods.h"
#include "vm/jdk/common/memory_model.h"
#include "vm/jdk/common/natives/unsafe_address.h"
#include "vm/jdk/common/object_uses.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/events.h"

namespace peep::vm::lifetimes {
namespace {

Ref reference_in(unsigned reg) { return current_thread->stack.fp[reg].as<Ref>(); }

// Of the object in b.
struct NoteRead {
  PEEP_OPERATION(pc, fp, carried) {
    flags_of(fp[pc->b].as<Ref>()) |= kRead;
    Next::go(after(pc), fp, carried);
  }
};

// And of what it holds, as far as from a cipher's mode to its round keys.
Instruction* note_state_read(Instruction* pc) {
  read_within(reference_in(pc->b), 3);
  return after(pc);
}

// Stores of the value in a, into the object in b.

[[gnu::noinline]] void spread_and_go_on(Instruction* next, Slot* fp, Carried carried, Ref value, Flags flags) {
  spread(value, flags);
  dispatch(next, fp, carried);
}

[[gnu::noinline]] void link_and_go_on(Instruction* next, Slot* fp, Carried carried, Ref holder, Ref value) {
  note_link(holder, value);
  dispatch(next, fp, carried);
}

template <class Next, class Layout = Instruction>
[[gnu::always_inline]] inline void note_slot(Instruction* pc, Slot* fp, Carried carried, Ref holder, size_t offset) {
  note_held(field_at<Ref>(holder, offset));
  const auto value = fp[pc->a].as<Ref>();
  if (is_new_link(holder, value)) return link_and_go_on(after<Layout>(pc), fp, carried, holder, value);
  Next::go(after<Layout>(pc), fp, carried);
}

// At offset c.
struct NoteFieldStore {
  PEEP_OPERATION(pc, fp, carried) {
    const auto holder = fp[pc->b].as<Ref>();
    if (holder == Ref::null) [[unlikely]]
      return dispatch(after<WideInstruction>(pc), fp, carried);
    note_slot<Next, WideInstruction>(pc, fp, carried, holder, static_cast<uint32_t>(pc->c));
  }
};

template <class Index>
struct NoteElementStore {
  PEEP_OPERATION(pc, fp, carried) {
    const auto array = fp[pc->b].as<Ref>();
    const auto index = Index::template value<uint32_t>(inputs);
    if (array == Ref::null || index >= ops::length_of(array)) [[unlikely]]
      return dispatch(after(pc), fp, carried);
    note_slot<Next>(pc, fp, carried, array, Array::data_offset(sizeof(Ref)) + size_t{index} * sizeof(Ref));
  }
};

// At the address x.
struct NoteStaticStore {
  PEEP_OPERATION(pc, fp, carried) {
    note_held(*as<WideInstruction>(pc).pointer<Ref>());
    const auto value = fp[pc->a].as<Ref>();
    if ((flags_of(value) & kGlobal) != kGlobal)
      return spread_and_go_on(after<WideInstruction>(pc), fp, carried, value, kGlobal);
    Next::go(after<WideInstruction>(pc), fp, carried);
  }
};

// The probe has the field's index c in the class version x, and takes its place once that can be found with nothing
// loaded. Until then its class is new to the code, so what the store overwrites goes unseen.
template <bool kIsStatic>
Instruction* resolve_store(Instruction* pc) {
  auto& probe = as<WideInstruction>(pc);
  const Field* field = try_resolve_field(*probe.pointer<ClassVersion>(), probe.c);
  if (field == nullptr || field->is(acc::kStatic) != kIsStatic) {
    const Ref value = reference_in(probe.a), holder = kIsStatic ? Ref::null : reference_in(probe.b);
    if (value != Ref::null) holder != Ref::null ? note_link(holder, value) : spread(value, kGlobal);
    return after<WideInstruction>(pc);
  }
  probe.c = static_cast<int32_t>(field->offset);
  if (kIsStatic) probe.x = reinterpret_cast<uint64_t>(field->static_address());
  probe.run = kIsStatic ? handle<NoteStaticStore> : handle<NoteFieldStore>;
  return pc;
}

// Returns of the value in b, with the flags c. The depth is a.

Instruction* run_return_probe(Instruction* pc) {
  note_return(reference_in(pc->b), pc->c, pc->a);
  return after(pc);
}

struct NoteReturn {
  PEEP_OPERATION(pc, fp, carried) {
    if ((pc->c & ~flags_of(fp[pc->b].as<Ref>())) != 0) return detour<run_return_probe>(pc, fp, carried);
    Next::go(after(pc), fp, carried);
  }
};

// Those that the method will never use may have died since the call.
[[gnu::noinline]] Instruction* pin_arguments(Instruction* pc) {
  for_each_root_of(current_thread->stack.top(), [](const Ref* argument) { spread(*argument, kPinned); });
  return after(pc);
}

// Calls that store with no bytecode to show for it.

struct CallProbe {
  Handler run;
  std::array<uint16_t, 8> arguments;

  template <class T>
  T argument(size_t index) const {
    return current_thread->stack.fp[arguments[index]].as<T>();
  }
};

Instruction* run_copy_probe(Instruction* pc) {
  const auto& call = as<CallProbe>(pc);
  note_copy(call.argument<Object*>(0), call.argument<int32_t>(1), call.argument<Object*>(2), call.argument<int32_t>(3),
            call.argument<int32_t>(4));
  return after<CallProbe>(pc);
}

// It has the base, the offset and the value.
Instruction* run_unsafe_probe(Instruction* pc) {
  const auto& call = as<CallProbe>(pc);
  if (auto* base = call.argument<Object*>(0)) {
    note_store(gc::ref_of(base), static_cast<Ref*>(unsafe_address(base, call.argument<int64_t>(1))),
               call.argument<Ref>(2));
  }
  return after<CallProbe>(pc);
}

using operand::internal;
using operand::kInput;
using operand::number;

constexpr Declaration kFieldStore =
    declare<WideInstruction>("note_store", {.a = kInput, .b = kInput, .c = internal("field"), .x = internal("class")});
constexpr Declaration kStaticStore =
    declare<WideInstruction>("note_static_store", {.a = kInput, .c = internal("field"), .x = internal("class")});
constexpr Declaration kElementStore =
    declare<Instruction>("note_element_store", {.a = kInput, .b = kInput, .c = internal("index")});
constexpr Extension kReadProbe{declare<Instruction>("note_read", {.b = kInput}), handle<NoteRead>};
constexpr Extension kStateProbe{declare<Instruction>("note_state_read", {.b = kInput}), detour<note_state_read>};
constexpr Extension kUnresolvedField{kFieldStore, detour<resolve_store<false>>},
    kField{kFieldStore, handle<NoteFieldStore>};
constexpr Extension kUnresolvedStatic{kStaticStore, detour<resolve_store<true>>},
    kStatic{kStaticStore, handle<NoteStaticStore>};
constexpr Extension kElement{kElementStore, handle<NoteElementStore<FromRegister>>},
    kConstantElement{kElementStore, handle<NoteElementStore<FromConstant>>};
constexpr Extension kReturn{
    declare<Instruction>("note_return", {.a = number("depth"), .b = kInput, .c = number("flags")}), handle<NoteReturn>};
constexpr Extension kArguments{declare<Instruction>("pin_arguments", {}), detour<pin_arguments>};
constexpr Extension kCopy{declare<CallProbe>("note_copy", {}), detour<run_copy_probe>};
constexpr Extension kUnsafeStore{declare<CallProbe>("note_unsafe_store", {}), detour<run_unsafe_probe>};

constexpr auto kLoads = AnyOf<ops::GetField<uint32_t>, ops::GetField<int8_t>, ops::GetField<uint64_t>>{} |
                        ops::kElementLoads<int8_t, uint16_t, uint32_t, uint64_t>;

class LifeProber final : public Prober {
 public:
  explicit LifeProber(Translation& translation) : translation_(translation) {}

  void at_entry() override {
    if (is_too_long_to_inline(0)) emit(kArguments);
  }

  void at_branch() override { read_locals_.clear(); }

  void before_step(const Step& step) override {
    step_ = &step;
    const Opcode opcode = step.opcode;
    if (opcode == Opcode::astore) read_locals_.clear();
    if (opcode == Opcode::getfield) note_read(0);
    if (is_between(opcode, Opcode::iaload, Opcode::saload)) note_read(1);
    if (opcode == Opcode::putfield || opcode == Opcode::putstatic) before_field_store(opcode == Opcode::putstatic);
    if (opcode == Opcode::aastore) before_element_store();
    if (opcode == Opcode::areturn || opcode == pseudo::kLeave) before_return_step();
    if (opcode == Opcode::invokevirtual || opcode == Opcode::invokestatic) before_call();
  }

  Fusion find_fusion(std::span<const Handler> run) const override {
    return match_any<Family<AnyOf<NoteRead>{}, kLoads, ops::kCommon>, Family<AnyOf<NoteRead>{}, kLoads>,
                     Family<AnyOf<NoteFieldStore>{}, AnyOf<ops::PutField<Ref>>{}>>(run);
  }

 private:
  template <class Layout = Instruction>
  Layout& emit(const Extension& extension) {
    return translation_.assembler().emit_aside<Layout>(extension);
  }

  const Code::Scope& scope(uint8_t number) const { return translation_.graph().scopes[number]; }
  ClassVersion& version() const { return scope(step_->scope).body->version; }
  bool is_too_long_to_inline(uint8_t number) const {
    return translation_.graph().bytecode[number].size() > kMostInlinedBytes;
  }
  bool is_in_focus(uint8_t number) const { return method_record(method_id(scope(number).body->method)).is_in_focus; }

  void note_read(size_t depth) {
    const Value& object = translation_.operand(depth);
    if (object.is_constant() || std::ranges::count(read_locals_, object.reg) != 0) return;
    if (object.reg < translation_.graph().local_count) read_locals_.push_back(object.reg);
    emit(kReadProbe).b = object.reg;
  }

  // Operands are put in registers in the order in which the step itself would do that.
  void before_field_store(bool is_static) {
    if (type_of(version().pool().member(step_->operand).descriptor) != Type::reference) return;
    const uint16_t value = translation_.in_register(0);
    const uint16_t holder = is_static ? 0 : translation_.in_register(1);
    const Field* field = try_resolve_field(version(), step_->operand);
    const bool is_resolved = field != nullptr && field->is(acc::kStatic) == is_static;
    auto& probe = emit<WideInstruction>(is_resolved ? (is_static ? kStatic : kField)
                                                    : (is_static ? kUnresolvedStatic : kUnresolvedField));
    probe.a = value;
    probe.b = holder;
    probe.c = is_resolved ? static_cast<int32_t>(field->offset) : step_->operand;
    probe.x = is_resolved && is_static ? reinterpret_cast<uint64_t>(field->static_address())
                                       : reinterpret_cast<uint64_t>(&version());
  }

  void before_element_store() {
    const uint16_t value = translation_.in_register(0), array = translation_.in_register(2);
    const Value& index = translation_.operand(1);
    Instruction& probe = emit(index.is_constant() ? kConstantElement : kElement);
    probe.a = value;
    probe.b = array;
    probe.c = index.is_constant() ? index.constant.as<int32_t>() : static_cast<int32_t>(index.reg);
  }

  void before_return_step() {
    if (scope(step_->scope).body->method.result != Type::reference || translation_.operand(0).is_constant()) return;
    const Flags flags =
        (is_in_focus(step_->scope) ? kLeftCalls : 0) | (is_too_long_to_inline(step_->scope) ? kPinned : 0);
    if (flags == 0) return;
    // Not aside, or a store that follows an inlined return could take the result to another register.
    Instruction& probe = translation_.assembler().emit(kReturn);
    for (uint8_t inner = step_->scope; inner != 0; inner = scope(inner).caller) probe.a += is_in_focus(inner) ? 1 : 0;
    probe.b = translation_.operand(0).reg;
    probe.c = flags;
  }

  void before_call() {
    using Call = landmarks::MemoryCall::Kind;
    const MemberRef callee = version().pool().member(step_->operand);
    const std::string_view class_name = version().pool().class_name(callee.class_index);
    const size_t parameters = parameter_count(callee.descriptor);
    for (const size_t read : landmarks::parameters_read_by_intrinsic(class_name, callee))
      note_read(parameters - 1 - read);
    if (landmarks::reads_state_of_receiver(class_name, callee))
      emit(kStateProbe).b = translation_.in_register(parameters);

    const auto [call, type] = landmarks::memory_call(class_name, callee);
    if (call == Call::get || call == Call::compare) note_read(parameters - 1);
    const bool stores = (call == Call::put || call == Call::compare) && type == Type::reference;
    if (!stores && call != Call::copy) return;
    std::array<uint16_t, 8> registers{};
    if (stores) translation_.in_register(parameters);
    for (size_t i = 0; i < parameters; ++i) registers.at(i) = translation_.in_register(parameters - 1 - i);
    if (stores) registers[2] = registers[parameters - 1];
    emit<CallProbe>(stores ? kUnsafeStore : kCopy).arguments = registers;
  }

  Translation& translation_;
  const Step* step_ = nullptr;
  std::vector<uint32_t> read_locals_;  // which need no second probe
};

}  // namespace

void add_probes() {
  events::translating.listen(
      [](Translation& translation) { translation.add(std::make_unique<LifeProber>(translation)); });
}

}  // namespace peep::vm::lifetimes
