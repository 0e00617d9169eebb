// Setting fields, elements and locals. In the VM itself that disturbs the run.
#include "stats/plumbing/descriptor.h"
#include "vm/instruments/debugger/commands/commands.h"
#include "vm/instruments/debugger/commands/copying.h"
#include "vm/instruments/debugger/commands/shared.h"
#include "vm/instruments/debugger/history/replica.h"
#include "vm/instruments/debugger/state/locals.h"
#include "vm/instruments/debugger/state/values.h"
#include "vm/instruments/requests/disturbances.h"
#include "vm/runtime/classes/copies.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/heap/roots.h"
#include "vm/runtime/library.h"

namespace peep::vm::debugger {
namespace {

void begin_change() {
  if (is_scratch()) return;
  require(!is_replica(), Error::access_denied);
  note_disturbance("a debugger set a value");
}

Slot fetch(GivenValue given, std::string_view descriptor) {
  if (given.type != Type::reference) return {given.bits};
  Object* object = object_to_store(given.bits);
  require(object == nullptr || is_assignable(object->cls(), descriptor), Error::type_mismatch);
  return Slot::of(object);
}

// Optimised code has the values of constants in it, and the VM relies on some final fields of the JDK's.
void set_field(Reader& in, Object* object) {
  const Field& field = field_with(in.id());
  std::byte* address = address_of(object, field);
  if (field.is(acc::kFinal) && (field.is(acc::kStatic) || field.owner->loader->is_boot())) {
    stats::print_message("a final field that is static, or the JDK's, cannot be set");
    throw Refusal{Error::illegal_argument};
  }
  const Slot value = fetch(read_untagged(in, field.type()), field.descriptor);
  begin_change();
  if (field.type() != Type::reference) return store_primitive(field.type(), address, value);
  if (!field.is(acc::kStatic)) return object->set<Object*>(field.offset, value.as<Object*>());
  field.owner->set_root(reinterpret_cast<Ref*>(address), value.as<Object*>());
}

void set_statics(Reader& in, Writer& /*out*/) {
  class_with(in.id());
  for (size_t left = in.count(); left > 0; --left) set_field(in, nullptr);
}

void set_fields(Reader& in, Writer& /*out*/) {
  Object* target = object_with(in.id());
  for (size_t left = in.count(); left > 0; --left) set_field(in, target);
}

void set_elements(Reader& in, Writer& /*out*/) {
  const ArrayPart part = read_array_part(in);
  const std::string descriptor = signature_of(*part.array->cls().component);
  for (size_t index = 0; index < part.count; ++index) {
    const Slot value = fetch(read_untagged(in, part.type), descriptor);
    begin_change();
    if (part.type == Type::reference) {
      part.array->put(part.first + index, value.as<Object*>());
    } else {
      store_primitive(part.type, part.element(index), value);
    }
  }
}

void set_locals(Reader& in, Writer& /*out*/) {
  const ChosenCall chosen(in);
  require(!chosen.calls.is_copy(), Error::opaque_frame);
  for (size_t left = in.count(); left > 0; --left) {
    const uint32_t slot = in.i4();
    const GivenValue given = read_value(in);
    const OwnRegister own = register_to_set(chosen.call, slot, given.type);
    const Slot value = fetch(given, own.descriptor);
    begin_change();
    *own.address = value;
    note_young_roots(*chosen.actor->carrier);
    // It has left out checks that the old value had passed.
    if (chosen.call.code->is_optimized) drop_optimized_code(*chosen.call.code->scopes[0].body);
  }
}

}  // namespace

std::span<const Command> changing_commands() {
  using enum CommandSet;
  using enum Command::Scope;
  static constexpr Command kCommands[] = {{class_type, 2, change, set_statics},
                                          {object, 3, change, set_fields},
                                          {array, 3, change, set_elements},
                                          {frame, 2, change, set_locals}};
  return kCommands;
}

}  // namespace peep::vm::debugger
