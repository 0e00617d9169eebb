#include "vm/instruments/debugger/stops/probe_passing.h"

#include <utility>

#include "vm/classfile/bytecode.h"
#include "vm/instruments/debugger/state/calls.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/classes/resolve.h"

namespace peep::vm::debugger {
namespace {

void carry_value(Occurrence& occurrence, Type type, Slot value) {
  occurrence.type = type;
  occurrence.primitive = value;
  if (type == Type::reference) occurrence.reference = value.as<Object*>();
}

void announce_access(Position at, const Field& field, Object* object, const Slot* stored) {
  Occurrence access{.kind = Occurrence::Kind::access, .at = at, .is_store = stored != nullptr, .field = &field};
  access.object = object;
  if (stored != nullptr) carry_value(access, field.type(), *stored);
  announce(access);
}

// Its probe comes too early for a static access that has yet to load or initialise a class, or to wait for that. Such
// an access is announced when it is quickened. Any other may be quickened too, so each is announced only once.
void announce_static_access(Position at, const Field& field, const Slot* stored, bool is_from_probe) {
  static std::tuple<const Thread*, const Method*, uint16_t, int64_t> last;
  const auto here = std::tuple(current_thread, at.method, at.bci, ticks());
  if (std::exchange(last, here) != here || is_from_probe) announce_access(at, field, nullptr, stored);
}

// The reference may not have been resolved, but it names one of the object's own classes.
const Field* find_field(const Object& object, const ConstantPool& pool, unsigned index) {
  const MemberRef member = pool.member(index);
  Class* named = &object.cls();
  while (named != nullptr && named->name != pool.class_name(member.class_index)) named = named->super;
  return named != nullptr ? lookup_field(*named, member.name, member.descriptor) : nullptr;
}

void pass_access(const Probe& probe, const Body& body, const Bytecode& bytecode) {
  const Position at = Position::in(body, probe.bci);
  const Slot* stored = is_field_store(bytecode.opcode) ? current_thread->stack.fp + probe.value : nullptr;
  if (bytecode.opcode <= Opcode::putstatic) {
    const Field* field = try_resolve_field(body.version, bytecode.operand);
    if (field != nullptr &&
        (field->owner->state == Class::State::initialized || field->owner->initializer == current_thread))
      announce_static_access(at, *field, stored, true);
  } else if (auto* object = current_thread->stack.fp[probe.object].as<Object*>()) {
    if (const Field* field = find_field(*object, body.version.pool(), bytecode.operand))
      announce_access(at, *field, object, stored);
  }
}

}  // namespace

void announce_quickened_access(const Field& field, const Slot* stored) {
  if (on_occurrence != nullptr) announce_static_access(*CallStack(current_thread->stack), field, stored, false);
}

void announce_probe(const Probe& probe, const Body& body, bool is_failure) {
  using Kind = Occurrence::Kind;
  const Position at = Position::in(body, probe.bci);
  probed_bci = probe.bci;
  if (is_failure) announce({.kind = Kind::failure});
  if (probe.role == Probe::Role::entry) {
    announce({.kind = Kind::entry, .at = at});
  } else {
    announce({.kind = Kind::arrival, .at = at, .is_entry = probe.role == Probe::Role::first_arrival});
    const Bytecode bytecode = decode(body.code_attribute().bytecode, probe.bci);
    if (is_field_access(bytecode.opcode)) pass_access(probe, body, bytecode);
    if (is_return(bytecode.opcode)) {
      Occurrence exit{.kind = Kind::exit, .at = at};
      if (body.method.result != Type::none)
        carry_value(exit, body.method.result, current_thread->stack.fp[probe.value]);
      announce(exit);
    }
  }
  probed_bci.reset();
}

}  // namespace peep::vm::debugger
