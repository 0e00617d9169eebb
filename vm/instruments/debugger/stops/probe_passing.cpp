#include "vm/instruments/debugger/stops/probe_passing.h"

#include "vm/classfile/bytecode.h"
#include "vm/instruments/debugger/state/calls.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/lookup.h"

namespace peep::vm::debugger {
namespace {

// The class that a field's reference names, without loading it: among the object's own, or as the loaders know it.
Class* find_named_class(std::string_view name, Object* object, const Class& user) {
  for (Class* cls = object != nullptr ? &object->cls() : nullptr; cls != nullptr; cls = cls->super) {
    if (cls->name == name) return cls;
  }
  if (Class* known = user.loader->loaded(name)) return known;
  Class* namesake = nullptr;
  for_each_class([&](Class& cls) { namesake = cls.name == name ? &cls : namesake; });
  return namesake;
}

void carry_value(Occurrence& occurrence, Type type, Slot value) {
  occurrence.type = type;
  occurrence.primitive = value;
  if (type == Type::reference) occurrence.reference = value.as<Object*>();
}

void announce_access(const Probe& probe, const Body& body, const Bytecode& bytecode) {
  const Slot* fp = current_thread->stack.fp;
  const bool is_static = bytecode.opcode <= Opcode::putstatic;
  Object* object = is_static ? nullptr : fp[probe.object].as<Object*>();
  if (!is_static && object == nullptr) return;
  const MemberRef member = body.version.pool().member(bytecode.operand);
  Class* named = find_named_class(body.version.pool().class_name(member.class_index), object, body.version.owner);
  const Field* field = named != nullptr ? lookup_field(*named, member.name, member.descriptor) : nullptr;
  if (field == nullptr) return;
  const bool is_store = bytecode.opcode == Opcode::putstatic || bytecode.opcode == Opcode::putfield;
  Occurrence access{
      .kind = Occurrence::Kind::access, .at = Position::in(body, probe.bci), .is_store = is_store, .field = field};
  access.object = object;
  if (is_store) carry_value(access, field->type(), fp[probe.value]);
  announce(access);
}

}  // namespace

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
    if (is_between(bytecode.opcode, Opcode::getstatic, Opcode::putfield)) announce_access(probe, body, bytecode);
    if (is_between(bytecode.opcode, Opcode::ireturn, Opcode::return_)) {
      Occurrence exit{.kind = Kind::exit, .at = at};
      if (body.method.result != Type::none)
        carry_value(exit, body.method.result, current_thread->stack.fp[probe.value]);
      announce(exit);
    }
  }
  probed_bci.reset();
}

}  // namespace peep::vm::debugger
