#include "vm/instruments/races/probe.h"

#include "vm/instruments/races/accesses.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/library.h"

namespace peep::vm::races {
namespace {

using Kind = Probe::Kind;
using Role = Probe::Role;
using landmarks::Sharing;

Role plain_role(const Method& method, Type type) {
  if (is_users(*method.owner)) {
    return observer != nullptr || behalf_of_user(*method.owner) == Behalf::program ? Role::plain : Role::none;
  }
  const Sharing sharing = landmarks::sharing_of(method);
  if (sharing == Sharing::lock_free && type == Type::reference) return Role::ordering;
  return sharing == Sharing::unguarded ? Role::plain : Role::none;
}

const Code& code_of(const Probe& probe) { return *Frame{current_thread->stack.fp, &probe}.code(); }

[[gnu::always_inline]] inline Touch touch_by(Probe& probe, bool is_write) {
  if (probe.site == 0) probe.site = site_in(code_of(probe), probe.scope, probe.bci);
  return {probe.site, running_callers(), is_write};
}

// Resolving could load a class, and the frame cannot stop here. But the object's own classes have the field.
const Field* find_named_field(ClassVersion& from, unsigned index, Object* object) {
  if (const Field* field = try_resolve_field(from, index); field != nullptr || object == nullptr) return field;
  const MemberRef member = from.pool().member(index);
  Class* cls = &object->cls();
  while (cls != nullptr && cls->name != from.pool().class_name(member.class_index)) cls = cls->super;
  for (; cls != nullptr; cls = cls->super) {
    if (const Field* field = cls->declared_field(member.name, member.descriptor)) return field;
  }
  return nullptr;
}

bool resolve_probe(Probe& probe, const Slot* fp) {
  const Body& body = *code_of(probe).scopes[probe.scope].body;
  const bool is_static = probe.kind != Kind::field;
  const Field* field = find_named_field(body.version, probe.c, is_static ? nullptr : fp[probe.b].as<Object*>());
  if (field == nullptr || field->is(acc::kStatic) != is_static) return false;
  take_field(probe, body.method, *field);
  probe.run = handler_for(probe);
  return true;
}

void access_in_mode(Probe& probe, const Variable& variable, bool is_write, Mode mode) {
  Touch touch = touch_by(probe, is_write);
  const Stance stance = stance_at(touch.site, touch.callers);
  touch.mode = stance.is_in_unsafe ? stance.mode : mode;
  if (stance.work != Stance::Work::linkage && !current_thread->stack.is_in_linkage_frame()) {
    access(word_of(variable), variable, touch, stance);
  }
}

void observe(Probe& probe, const Variable& variable) {
  Touch touch = touch_by(probe, probe.is_write);
  if (probe.role == Role::ordering) touch.mode = landmarks::kVolatileMode;
  const Stance stance = stance_at(touch.site, touch.callers);
  observer->before(variable, touch, stance.work == Stance::Work::program ? stance.behalf : Behalf::library);
}

void probe_variable(Probe& probe, Cell& word, const Variable& variable) {
  if (observer != nullptr && probe.kind != Kind::static_field) observe(probe, variable);
  if (probe.role == Role::plain) return access_plainly(word, variable, touch_by(probe, probe.is_write));
  if (probe.role == Role::ordering && (probe.orders_in_linkage || is_synchronizing()))
    synchronize(word, variable, probe.is_write);
}

void probe_heap(Probe& probe, const Variable& variable) {
  if (variable && probe.role != Role::none) probe_variable(probe, word_of(variable), variable);
}

void probe_static(Probe& probe) {
  if (probe.uses_class && acquire_initialization(*probe.field->owner)) probe.last_user = running->id();
  probe_variable(probe, shadow().statics[probe.c], Variable::of_field(nullptr, *probe.field));
}

void observe_static(Probe& probe) {
  const Class& owner = *probe.field->owner;
  const bool is_ready = acquire_initialization(owner) || owner.initializer == current_thread;
  if (is_ready && probe.role != Role::none) observe(probe, Variable::of_field(nullptr, *probe.field));
}

void probe_unsafe(Probe& probe, const Slot* fp) {
  running->last_unsafe_probe = &probe;
  auto* base = fp[probe.b].as<Object*>();
  const Variable variable = Variable::through_unsafe(base, fp[probe.a].as<int64_t>(), probe.type);
  // Native memory is no field or element, but it can order threads.
  if (!variable || (base == nullptr && !probe.mode.is_atomic)) return;
  if (variable.field != nullptr && variable.object == nullptr) acquire_initialization(*variable.field->owner);
  const bool is_write =
      probe.compares ? load_value(probe.type, variable.address).bits == fp[probe.c].bits : probe.is_write;
  access_in_mode(probe, variable, is_write, probe.mode);
}

void probe_fence(Probe& probe) {
  const Touch touch = touch_by(probe, false);
  const Stance stance = stance_at(touch.site, touch.callers);
  if (stance.behalf >= Behalf::skipped) running->fence(probe.mode);
}

bool has_elements(Object* object, int64_t first, int64_t count) {
  return object != nullptr && object->cls().is_array() && first >= 0 && count > 0 &&
         first + count <= as_array(object)->length;
}

void probe_elements(Probe& probe, Object* array, int32_t first, int64_t count, bool is_write) {
  if (!has_elements(array, first, count)) return;
  const Variable start = Variable::of_element(as_array(array), first);
  if (observer != nullptr) observer->before_stretch(start, count, is_write);
  if (probe.role == Role::plain) access_stretch(start, count, touch_by(probe, is_write));
}

void probe_copy(Probe& probe, const Slot* fp) {
  const auto [source, target] = std::pair(fp[probe.b].as<Object*>(), fp[probe.more[0]].as<Object*>());
  const auto from = fp[probe.a].as<int32_t>(), to = fp[probe.more[1]].as<int32_t>();
  const auto count = fp[probe.more[2]].as<int32_t>();
  if (!has_elements(source, from, count) || !has_elements(target, to, count)) return;
  probe_elements(probe, source, from, count, false);
  probe_elements(probe, target, to, count, true);
}

void probe_whole_array(Probe& probe, Array* array) {
  if (array != nullptr) probe_elements(probe, array, 0, array->length, probe.kind == Kind::fill);
}

void probe_clone(Probe& probe, Object* object) {
  if (object == nullptr || object->cls().is_array()) return probe_whole_array(probe, as_array(object));
  if (!object->cls().is_subtype_of(*cloneable_interface)) return;
  if (probe.kind == Kind::virtual_clone && landmarks::overrides_clone(object->cls())) return;
  if (observer != nullptr) observer->before_cloning(object);
  const Method& method = code_of(probe).scopes[probe.scope].body->method;
  for_each_field(object, [&](const Variable& variable) {
    if (role_of_field(method, *variable.field) == Role::plain)
      access_plainly(word_of(variable), variable, touch_by(probe, false));
  });
}

}  // namespace

Role role_of_field(const Method& method, const Field& field) {
  if (field.is(acc::kVolatile)) return Role::ordering;
  if (field.is(acc::kFinal)) return Role::none;
  const Role role = plain_role(method, field.type());
  return role == Role::plain && !is_users(*method.owner) && landmarks::is_racy_by_design(field) ? Role::none : role;
}

Role role_of_element(const Method& method, Type type) { return plain_role(method, type); }

void take_field(Probe& probe, const Method& method, const Field& field) {
  probe.role = role_of_field(method, field);
  probe.field = &field;
  probe.type = field.type();
  probe.c = static_cast<int32_t>(field.is(acc::kStatic) ? static_index(field.static_address()) : field.offset);
  probe.uses_class = field.is(acc::kStatic) && may_order_its_users(*field.owner);
}

void run_plain_probe(Probe& probe, Object* object, std::byte* address) {
  tidy_now_and_then();
  const Variable variable{object, address, probe.type, probe.kind == Kind::field ? probe.field : nullptr};
  access_plainly(word_of(variable), variable, touch_by(probe, probe.is_write));
}

void run_probe(Probe& probe) {
  Slot* fp = current_thread->stack.fp;
  if (probe.kind == Kind::observed_result) return observer->after(probe.is_write ? nullptr : fp + probe.a);
  if (observer != nullptr && probe.kind != Kind::static_field) observer->begin();
  if (probe.role == Role::unresolved && !resolve_probe(probe, fp)) return;
  if (running == nullptr) return;
  tidy_now_and_then();
  const auto number = [&](uint32_t reg) { return fp[reg].as<int32_t>(); };
  switch (probe.kind) {
    case Kind::field:
      return probe_heap(probe, Variable::of_field(fp[probe.b].as<Object*>(), *probe.field));
    case Kind::static_field:
      return probe_static(probe);
    case Kind::observed_static:
      return observe_static(probe);
    case Kind::element:
      return probe_heap(probe, Variable::of_element(fp[probe.b].as<Array*>(), number(probe.a)));
    case Kind::constant_element:
      return probe_heap(probe, Variable::of_element(fp[probe.b].as<Array*>(), probe.c));
    case Kind::unsafe:
      return probe_unsafe(probe, fp);
    case Kind::fence:
      return probe_fence(probe);
    case Kind::copy:
      return probe_copy(probe, fp);
    case Kind::fill:
      return probe_whole_array(probe, fp[probe.b].as<Array*>());
    case Kind::clone:
    case Kind::virtual_clone:
      return probe_clone(probe, fp[probe.b].as<Object*>());
    case Kind::fill_range:
      return probe_elements(probe, fp[probe.b].as<Object*>(), number(probe.a),
                            int64_t{number(probe.c)} - number(probe.a), true);
    case Kind::class_use:
      if (acquire_initialization(*probe.cls)) probe.last_user = running->id();
      return;
    case Kind::class_result:
      if (auto* mirror = fp[probe.b].as<Object*>()) acquire_initialization(class_of_mirror(mirror));
      return;
    case Kind::optimistic_read:
      return running->begin_speculating();
    case Kind::validation:
      return running->end_speculating();
    case Kind::virtual_turn:
      if (running->id() == 0) running->forget_all();
      return;
    case Kind::observed_result:
      return;
  }
}

void repeat_postponed_probe() {
  auto* probe = static_cast<Probe*>(std::exchange(running->last_unsafe_probe, nullptr));
  if (probe != nullptr && current_thread->stack.pc == after<Probe>(probe)) run_probe(*probe);
}

}  // namespace peep::vm::races
