// Reading objects, strings, arrays and static fields.
#include "vm/instruments/debugger/commands/commands.h"
#include "vm/instruments/debugger/commands/shared.h"
#include "vm/instruments/debugger/state/values.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/monitors/monitors.h"

namespace peep::vm::debugger {
namespace {

constexpr std::string_view kUnavailableText = "<unavailable: the program has no more use for it>";

Object* read_object(Reader& in) { return instance_with(in.id(), *object_class); }

Array* read_array(Reader& in) {
  Object* object = read_object(in);
  require(object->cls().is_array(), Error::invalid_array);
  return as_array(object);
}

void tell_type(Reader& in, Writer& out) {
  const Id id = Reader(in).id();
  if (id == kUnavailable) return write_type(out, *string_class);
  write_type(out, is_of_class(id) ? *class_class : read_object(in)->cls());
}

void write_fields(Reader& in, Writer& out, Object* object) {
  size_t count = in.count();
  for (out.count(count); count > 0; --count) {
    const Field& field = field_with(in.id());
    write_value(out, field.type(), load_value(field.type(), address_of(object, field)));
  }
}

void tell_statics(Reader& in, Writer& out) {
  class_with(in.id());
  write_fields(in, out, nullptr);
}

void tell_monitor(Reader& in, Writer& out) {
  const Ref object = gc::ref_of(read_object(in));
  const Actor* owner = nullptr;
  size_t depth = std::ranges::count(std::span(pending_locks.objects, pending_locks.count), object);
  if (depth != 0) owner = &current_actor();
  std::list<Actor*> waiting;
  for_each_monitor([&](const Monitor& monitor) {
    if (monitor.object == object)
      std::tie(owner, depth, waiting) = std::tie(monitor.owner, monitor.depth, monitor.waiting);
  });
  out.id(owner != nullptr ? id_of(owner->java_object()) : 0).count(owner != nullptr ? depth : 0);
  out.list(waiting, [&](const Actor* waiter) { out.id(id_of(waiter->java_object())); });
}

// To keep an object alive would move the run. Nothing is collected while the VM is stopped.
void change_nothing(Reader& in, Writer& /*out*/) { in.id(); }

void tell_if_collected(Reader& in, Writer& out) {
  const Id id = in.id();
  bool is_there = true;
  try {
    if (is_of_class(id)) {
      class_with(id);
    } else if (id != kUnavailable) {
      object_with(id);
    }
  } catch (const Refusal& refusal) {
    if (refusal.error == Error::needs_scratch) throw;
    is_there = false;
  }
  out.u1(!is_there);
}

void tell_text(Reader& in, Writer& out) {
  const Id id = in.id();
  if (id == kUnavailable) return void(out.text(kUnavailableText));
  Object* string = instance_with(id, *string_class, Error::invalid_string);
  out.text(string_array(string) != nullptr ? string_text(string) : "");
}

void tell_elements(Reader& in, Writer& out) {
  const ArrayPart part = read_array_part(in);
  const bool has_arrays = part.array->cls().component->is_array();
  out.u1(has_arrays ? '[' : static_cast<char>(part.type)).count(part.count);
  for (size_t index = 0; index < part.count; ++index) {
    const Slot value = load_value(part.type, part.element(index));
    part.type == Type::reference ? write_object(out, value.as<Object*>()) : write_untagged(out, part.type, value);
  }
}

}  // namespace

std::byte* address_of(Object* object, const Field& field) {
  if (field.is(acc::kStatic)) return field.static_address();
  require(is_instance(object, *field.owner), Error::invalid_field);
  return object->address<std::byte>(field.offset);
}

ArrayPart read_array_part(Reader& in) {
  constexpr int64_t kMostElements = 1 << 26;
  Array* array = read_array(in);
  const int64_t first = in.i4();
  int64_t count = in.i4();
  require(0 <= first && first <= array->length, Error::invalid_index);
  if (count == -1) count = array->length - first;
  require(0 <= count && first + count <= array->length && count <= kMostElements, Error::invalid_length);
  return {array, array->cls().component->type, static_cast<size_t>(first), static_cast<size_t>(count)};
}

std::span<const Command> object_commands() {
  using enum CommandSet;
  using enum Command::Scope;
  static constexpr Command kCommands[] = {
      {reference_type, 6, moment, tell_statics},
      {object, 1, lasting, tell_type},
      {object, 2, moment, [](Reader& in, Writer& out) { write_fields(in, out, read_object(in)); }},
      {object, 5, moment, tell_monitor},
      {object, 7, present, change_nothing},
      {object, 8, present, change_nothing},
      {object, 9, moment, tell_if_collected},
      {string, 1, lasting, tell_text},
      {array, 1, lasting, [](Reader& in, Writer& out) { out.i4(read_array(in)->length); }},
      {array, 2, moment, tell_elements},
  };
  return kCommands;
}

}  // namespace peep::vm::debugger
