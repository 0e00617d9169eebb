#include "vm/runtime/heap/boxes.h"

#include <cstring>

#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/classes/known.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/heap.h"

namespace peep::vm {
namespace {

// A box's value is its only field.
constexpr size_t kValueOffset = sizeof(Object);

constexpr std::pair<Type, std::string_view> kBoxes[] = {
    {Type::i, "java/lang/Integer"}, {Type::j, "java/lang/Long"},      {Type::z, "java/lang/Boolean"},
    {Type::d, "java/lang/Double"},  {Type::c, "java/lang/Character"}, {Type::f, "java/lang/Float"},
    {Type::b, "java/lang/Byte"},    {Type::s, "java/lang/Short"},
};

template <class T>
Slot load(const void* address) {
  T value;
  std::memcpy(&value, address, sizeof value);  // a float is read as its bits
  return Slot::of(value);
}

}  // namespace

Slot load_value(Type type, const void* address) {
  switch (type) {
    case Type::z:
      return load<uint8_t>(address);
    case Type::b:
      return load<int8_t>(address);
    case Type::c:
      return load<uint16_t>(address);
    case Type::s:
      return load<int16_t>(address);
    default:
      return is_wide(type) ? load<uint64_t>(address) : load<uint32_t>(address);
  }
}

void store_primitive(Type type, void* address, Slot value) {
  if (type == Type::z) value.bits &= 1;
  std::memcpy(address, &value.bits, size_of(type));
}

Object* box(Type type, Slot value) {
  for (const auto& [boxed, name] : kBoxes) {
    if (boxed != type) continue;
    Class& cls = find_known_class(name);
    initialize(cls);
    Object* object = new_object(cls);
    store_primitive(type, object->address<void>(kValueOffset), value);
    return object;
  }
  return type == Type::reference ? value.as<Object*>() : nullptr;
}

Type boxed_type(Object* object) {
  for (const auto& [type, name] : kBoxes) {
    if (object != nullptr && object->cls().name == name) return type;
  }
  return Type::reference;
}

Slot unbox(Object* box) { return load_value(boxed_type(box), box->address<void>(kValueOffset)); }

}  // namespace peep::vm
