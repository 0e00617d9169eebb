#include "vm/instruments/debugger/state/values.h"

#include <algorithm>

#include "vm/jdk/common/thread_objects.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/library.h"

namespace peep::vm::debugger {
namespace {

constexpr std::string_view kPrimitiveTags = "ZBCSIJFD", kObjectTags = "L[stglc";

char tag_of(Object* object) {
  if (object == nullptr) return 'L';
  const Class& cls = object->cls();
  if (cls.is_array()) return '[';
  if (&cls == &*string_class) return 's';
  if (&cls == &*class_class) return 'c';
  if (cls.is_thread) return 't';
  if (is_thread_group(object)) return 'g';
  return cls.is_subtype_of(*class_loader_class) ? 'l' : 'L';
}

}  // namespace

void write_object(Writer& out, Object* object) { out.u1(tag_of(object)).id(id_of(object)); }

void write_untagged(Writer& out, Type type, Slot value) { out.number(value.bits, size_of(type)); }

void write_value(Writer& out, Type type, Slot value) {
  if (type == Type::reference) return write_object(out, value.as<Object*>());
  out.u1(type);
  if (type != Type::none) write_untagged(out, type, value);
}

void write_unavailable(Writer& out) { out.u1('s').id(kUnavailable); }

Type type_with_tag(uint8_t tag) {
  if (kObjectTags.find(static_cast<char>(tag)) != std::string_view::npos) return Type::reference;
  require(kPrimitiveTags.find(static_cast<char>(tag)) != std::string_view::npos, Error::invalid_tag);
  return static_cast<Type>(tag);
}

GivenValue read_untagged(Reader& in, Type type) {
  if (type == Type::reference) return {type, in.id()};
  const uint64_t bits = type == Type::z ? static_cast<uint64_t>(in.flag()) : in.number(size_of(type));
  return {type, load_value(type, &bits).bits};
}

GivenValue read_value(Reader& in) { return read_untagged(in, type_with_tag(in.u1())); }

void write_type(Writer& out, const Class& cls) {
  constexpr uint8_t kClass = 1, kInterface = 2, kArray = 3;
  out.u1(cls.is_array() ? kArray : (cls.is_interface() ? kInterface : kClass)).id(id_of(cls));
}

int32_t status_of(const Class& cls) {
  constexpr int32_t kVerifiedAndPrepared = 3, kInitialized = 4, kFailed = 8;
  if (cls.is_array() || cls.is_primitive() || cls.state < Class::State::linked) return 0;
  return kVerifiedAndPrepared | (cls.state == Class::State::initialized ? kInitialized : 0) |
         (cls.state == Class::State::failed ? kFailed : 0);
}

void write_location(Writer& out, Position position) {
  const Method& method = *position.method;
  write_type(out, *method.owner);
  out.id(position.version == method.owner->version->number ? id_of(method) : 0);
  out.id(method.is(acc::kNative) ? ~Id{0} : position.bci);
}

void write_no_location(Writer& out) { out.u1(1).id(0).id(0).id(0); }

bool is_assignable(const Class& cls, std::string_view descriptor) {
  if (descriptor.starts_with('[')) return cls.is_array() && is_assignable(*cls.component, descriptor.substr(1));
  const auto is_named = [&](const Class* type) { return signature_of(*type) == descriptor; };
  if (cls.is_primitive()) return is_named(&cls);
  for (const Class* above = &cls; above != nullptr; above = above->super) {
    if (is_named(above)) return true;
  }
  return std::ranges::any_of(cls.all_interfaces, is_named);
}

}  // namespace peep::vm::debugger
