// Puts the probes into translated code. They stop no frame and take no register, so the run is the one without them.
#include <unordered_map>

#include "interp/handlers/memory.h"
#include "interp/translate/translation.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/races/accesses.h"
#include "vm/instruments/races/probe.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/jdk/since21/scheduling.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/events.h"

namespace peep::vm::races {
namespace {

using Kind = Probe::Kind;
using Role = Probe::Role;

Instruction* run_slowly(Instruction* pc) {
  run_probe(as<Probe>(pc));
  return after<Probe>(pc);
}
constexpr Handler kSlowly = detour<run_slowly>;

void skip_probe(Instruction* pc, Slot* fp, Carried carried) { dispatch(after<Probe>(pc), fp, carried); }

enum class Use : uint8_t { read, write, acquire };

// Most accesses find that the thread has made as strong a one in this epoch, or that there is nothing to acquire.
template <Use kUse>
[[gnu::always_inline]] inline bool is_settled(Cell word, uintptr_t address) {
  Cell cell = word;
  if (cell >= kFirstSplit) [[unlikely]] {
    cell = cell_of_byte(word, address);
    if (is_release(cell))
      return kUse == Use::acquire && release_in(cell).past.thread == running->id() && running->id() != 0;
  }
  return kUse == Use::acquire || (shadow().accesses[cell].stamp | (kUse == Use::read ? 1 : 0)) == running_stamp;
}

// Or that the same has been done to another variable with the same history.
template <Use kUse>
[[gnu::always_inline]] inline bool try_transition(const Probe& probe, Slot* fp, Cell& word, uintptr_t address) {
  if (kUse == Use::acquire || (!is_noted(fp, Notes::elsewhere) && !try_to_note(fp))) return false;
  const CallersId callers = (*frame_callers)[current_thread->stack.index_of(fp)];
  const Transition wanted = Transition::of(word, probe.site, callers, kUse == Use::write, address % kCellBytes);
  const Transition& known = wanted.place_in_table();
  if (!known.is_like(wanted)) return false;
  word = known.to;
  return true;
}

template <Use kUse>
[[gnu::noinline]] void probe_unsettled(Instruction* pc, Slot* fp, Carried carried, uintptr_t address) {
  if (!try_transition<kUse>(as<Probe>(pc), fp, shadow().heap[address / kCellBytes], address)) {
    save_state(pc, fp, carried);
    run_plain_probe(as<Probe>(pc), fp[pc->b].as<Object*>(), reinterpret_cast<std::byte*>(address));
  }
  dispatch(after<Probe>(pc), fp, carried);
}

template <Use kUse>
[[gnu::always_inline]] inline void probe_address(Instruction* pc, Slot* fp, Carried carried, uintptr_t address) {
  if (is_settled<kUse>(shadow().heap[address / kCellBytes], address)) return dispatch(after<Probe>(pc), fp, carried);
  if (kUse == Use::acquire) return kSlowly(pc, fp, carried);
  probe_unsettled<kUse>(pc, fp, carried, address);
}

uintptr_t start_of(Ref object) { return reinterpret_cast<uintptr_t>(gc::address_of(object)); }

template <Use kUse>
void probe_field(Instruction* pc, Slot* fp, Carried carried) {
  const auto object = fp[pc->b].as<Ref>();
  if (object == Ref::null) [[unlikely]]
    return skip_probe(pc, fp, carried);
  probe_address<kUse>(pc, fp, carried, start_of(object) + static_cast<uint32_t>(pc->c));
}

template <Use kUse, size_t kBytes, bool kIsConstant>
void probe_element(Instruction* pc, Slot* fp, Carried carried) {
  const auto array = fp[pc->b].as<Ref>();
  const uint32_t index = kIsConstant ? pc->c : fp[pc->a].as<uint32_t>();
  if (array == Ref::null || index >= ops::length_of(array)) [[unlikely]]
    return skip_probe(pc, fp, carried);
  probe_address<kUse>(pc, fp, carried, start_of(array) + Array::data_offset(kBytes) + kBytes * index);
}

[[gnu::always_inline]] inline bool has_used_class(const Probe& probe) {
  return !probe.uses_class || running == nullptr || (probe.last_user == running->id() && probe.last_user != 0);
}

template <Use kUse>
void probe_static_field(Instruction* pc, Slot* fp, Carried carried) {
  const Probe& probe = as<Probe>(pc);
  Cell& word = shadow().statics[pc->c];
  const uint32_t offset = probe.field->offset;
  if (!has_used_class(probe) || !(is_settled<kUse>(word, offset) || try_transition<kUse>(probe, fp, word, offset))) {
    return kSlowly(pc, fp, carried);
  }
  dispatch(after<Probe>(pc), fp, carried);
}

void probe_class_use(Instruction* pc, Slot* fp, Carried carried) {
  if (!has_used_class(as<Probe>(pc))) return kSlowly(pc, fp, carried);
  dispatch(after<Probe>(pc), fp, carried);
}

template <Use kUse, bool kIsConstant>
Handler element_handler(size_t bytes) {
  if (bytes == 1) return probe_element<kUse, 1, kIsConstant>;
  if (bytes == 2) return probe_element<kUse, 2, kIsConstant>;
  return bytes == 4 ? probe_element<kUse, 4, kIsConstant> : probe_element<kUse, 8, kIsConstant>;
}

template <Use kUse>
Handler variable_handler(const Probe& probe) {
  if (probe.kind == Kind::field) return probe_field<kUse>;
  if (probe.kind == Kind::static_field) return probe_static_field<kUse>;
  return probe.kind == Kind::element ? element_handler<kUse, false>(size_of(probe.type))
                                     : element_handler<kUse, true>(size_of(probe.type));
}

const Extension& extension_with(Handler handler) {
  auto& extensions = lasting<std::unordered_map<Handler, Extension>>();
  return extensions.try_emplace(handler, Extension{declare<Probe>("race_probe", {}), handler}).first->second;
}

// In the order of iaload and iastore.
constexpr Type kProbedElements[] = {Type::i, Type::j, Type::f, Type::d, Type::reference, Type::b, Type::c, Type::s};

std::optional<Kind> kind_at_entry(const Method& method) {
  if (landmarks::ends_optimistic_read(method)) return Kind::validation;
  return landmarks::runs_virtual_turn(method) ? std::optional(Kind::virtual_turn) : std::nullopt;
}

std::optional<Kind> kind_at_return(const Method& method) {
  if (landmarks::begins_optimistic_read(method)) return Kind::optimistic_read;
  if (landmarks::returns_initialized_class(method)) return Kind::class_result;
  return landmarks::runs_virtual_turn(method) ? std::optional(Kind::virtual_turn) : std::nullopt;
}

Kind kind_of_call(landmarks::MemoryCall::Kind call, Opcode opcode) {
  using enum landmarks::MemoryCall::Kind;
  switch (call) {
    case fence:
      return Kind::fence;
    case copy:
      return Kind::copy;
    case fill:
      return Kind::fill;
    case fill_range:
      return Kind::fill_range;
    case clone:
      return opcode == Opcode::invokevirtual ? Kind::virtual_clone : Kind::clone;
    default:
      return Kind::unsafe;
  }
}

class RaceProber final : public Prober {
 public:
  explicit RaceProber(Translation& translation) : translation_(translation) {}

  void at_entry() override {
    if (const std::optional<Kind> kind = kind_at_entry(translation_.method())) emit(new_probe(*kind));
    at_inlined_call(0);
  }

  void at_inlined_call(uint8_t scope) override {
    const Method& method = translation_.graph().scopes[scope].body->method;
    if (!(method.is(acc::kStatic) || method.is_constructor()) || !may_order_its_users(*method.owner)) return;
    Probe probe = new_probe(Kind::class_use);
    probe.cls = method.owner;
    probe.uses_class = true;
    emit(probe);
  }

  void before_return(uint16_t result) override {
    const std::optional<Kind> kind = kind_at_return(translation_.method());
    if (!kind) return;
    Probe probe = new_probe(*kind);
    probe.b = result;
    emit(probe);
  }

  void before_step(const Step& step) override {
    step_ = &step;
    observed_.reset();
    static_probe_.reset();
    if (is_between(step.opcode, Opcode::getstatic, Opcode::putfield)) {
      before_field();
    } else if (is_between(step.opcode, Opcode::iaload, Opcode::saload)) {
      before_element(kProbedElements[step.opcode - Opcode::iaload], false);
    } else if (is_between(step.opcode, Opcode::iastore, Opcode::sastore)) {
      before_element(kProbedElements[step.opcode - Opcode::iastore], true);
    } else if (is_between(step.opcode, Opcode::invokevirtual, Opcode::invokestatic)) {
      before_call();
    }
  }

  void after_step(const Step& /*step*/) override {
    if (static_probe_) emit(*static_probe_);
    if (!observed_) return;
    Probe probe = new_probe(Kind::observed_result);
    probe.is_write = *observed_;
    if (!probe.is_write) probe.a = translation_.in_register(0);
    translation_.assembler().emit<Probe>(extension_with(probe.run)) = probe;
  }

 private:
  const Body& body() const { return *translation_.graph().scopes[step_->scope].body; }

  Probe new_probe(Kind kind) const {
    Probe probe{};
    probe.run = kSlowly;
    probe.kind = kind;
    probe.role = Role::plain;
    if (step_ != nullptr) probe.bci = step_->bci, probe.scope = step_->scope;
    return probe;
  }

  void emit(Probe probe) {
    probe.run = handler_for(probe);
    translation_.assembler().emit_aside<Probe>(extension_with(probe.run)) = probe;
  }

  void emit_for_access(const Probe& probe) {
    emit(probe);
    if (observer != nullptr) observed_ = probe.is_write || probe.compares;
  }

  void before_field() {
    const bool is_static = step_->opcode <= Opcode::putstatic;
    Probe probe = new_probe(is_static ? Kind::static_field : Kind::field);
    probe.is_write = step_->opcode == Opcode::putstatic || step_->opcode == Opcode::putfield;
    probe.role = Role::unresolved;
    probe.c = step_->operand;
    if (const Field* field = try_resolve_field(body().version, step_->operand)) {
      if (field->is(acc::kStatic) != is_static) return;
      take_field(probe, body().method, *field);
      if (probe.role == Role::none && !probe.uses_class) return;
    }
    if (is_static) {
      // Its class may have to be initialised first.
      static_probe_ = probe;
      probe.kind = Kind::observed_static;
      if (observer != nullptr && probe.role != Role::none) emit_for_access(probe);
    } else if (const Value& object = translation_.operand(probe.is_write ? 1 : 0); !object.is_constant()) {
      probe.b = object.reg;
      emit_for_access(probe);
    }
  }

  void before_element(Type type, bool is_write) {
    const Value &index = translation_.operand(is_write ? 1 : 0), &array = translation_.operand(is_write ? 2 : 1);
    Probe probe = new_probe(index.is_constant() ? Kind::constant_element : Kind::element);
    probe.role = role_of_element(body().method, type);
    if (probe.role == Role::none || array.is_constant()) return;
    probe.orders_in_linkage = probe.role == Role::ordering && landmarks::hands_over_in_linkage(body().method);
    probe.type = type;
    probe.is_write = is_write;
    probe.b = array.reg;
    probe.a = index.reg;
    probe.c = index.constant.as<int32_t>();
    emit_for_access(probe);
  }

  void before_call() {
    using Call = landmarks::MemoryCall::Kind;
    const ConstantPool& pool = body().version.pool();
    const MemberRef callee = pool.member(step_->operand);
    const auto [call, type] = landmarks::memory_call(pool.class_name(callee.class_index), callee);
    if (call == Call::none || (call == Call::fence && landmarks::is_unsafe(*body().method.owner))) return;
    const Role role = call >= Call::copy ? role_of_element(body().method, Type::i) : Role::plain;
    if (role == Role::none && observer == nullptr) return;
    // In the order in which the call itself would load them.
    std::vector<uint16_t> arguments(parameter_count(callee.descriptor) +
                                    (step_->opcode == Opcode::invokestatic ? 0 : 1));
    for (size_t i = 0; i < arguments.size(); ++i) arguments[i] = translation_.in_register(arguments.size() - 1 - i);
    arguments.resize(5);

    Probe probe = new_probe(kind_of_call(call, step_->opcode));
    probe.role = role;
    const size_t first = probe.kind == Kind::unsafe ? 1 : 0;
    probe.b = arguments[first];
    probe.a = arguments[first + 1];
    probe.c = arguments[first + 2];
    probe.more = {arguments[2], arguments[3], arguments[4]};
    if (call <= Call::fence) probe.mode = landmarks::mode_of_unsafe_method(callee.name);
    probe.type = type;
    probe.is_write = call == Call::put;
    probe.compares = call == Call::compare;
    probe.kind == Kind::unsafe ? emit_for_access(probe) : emit(probe);
  }

  Translation& translation_;
  const Step* step_ = nullptr;
  std::optional<Probe> static_probe_;
  std::optional<bool> observed_;  // whether it is a write
};

}  // namespace

Handler handler_for(const Probe& probe) {
  if (probe.kind == Kind::class_use) return probe_class_use;
  if (observer != nullptr || probe.kind > Kind::constant_element || probe.role == Role::unresolved) return kSlowly;
  if (probe.role == Role::none) return probe.uses_class ? probe_class_use : skip_probe;
  if (probe.role == Role::ordering) return probe.is_write ? kSlowly : variable_handler<Use::acquire>(probe);
  return probe.is_write ? variable_handler<Use::write>(probe) : variable_handler<Use::read>(probe);
}

void add_probes() {
  events::translating.listen(
      [](Translation& translation) { translation.add(std::make_unique<RaceProber>(translation)); });
  // An inlined method has no entry, no return and no frame of its own.
  events::inlining.listen([](const Method& callee, bool& is_allowed) {
    is_allowed &= !kind_at_entry(callee) && !kind_at_return(callee) && !landmarks::schedules_virtual_thread(callee);
  });
}

}  // namespace peep::vm::races
