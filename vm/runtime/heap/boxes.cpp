#include "vm/runtime/heap/boxes.h"

#include <cstring>

#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

const library::Box* box_of(Object* object) {
  for (const library::Box& known : library::boxes()) {
    if (object != nullptr && known.cls.is(object->cls())) return &known;
  }
  return nullptr;
}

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
  for (const library::Box& known : library::boxes()) {
    if (known.type != type) continue;
    initialize(*known.cls);
    Object* object = new_object(*known.cls);
    store_primitive(type, object->address<void>(known.value.offset()), value);
    return object;
  }
  return type == Type::reference ? value.as<Object*>() : nullptr;
}

Type boxed_type(Object* object) {
  const library::Box* known = box_of(object);
  return known != nullptr ? known->type : Type::reference;
}

Slot unbox(Object* box) {
  const library::Box* known = box_of(box);
  assert(known != nullptr);
  return load_value(known->type, box->address<void>(known->value.offset()));
}

}  // namespace peep::vm
