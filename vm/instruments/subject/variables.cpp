#include "vm/instruments/subject/variables.h"

#include "vm/jdk/common/natives/unsafe_address.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/objects/shape.h"

namespace peep::vm {
namespace {

const Field* field_at_offset(const Class& start, int64_t offset) {
  for (const Class* cls = &start; cls != nullptr; cls = cls->super) {
    for (const Field& field : cls->fields) {
      if (unsafe_offset_of(field) == offset) return &field;
    }
  }
  return nullptr;
}

}  // namespace

Variable Variable::of_field(Object* object, const Field& field) {
  if (field.is(acc::kStatic)) return {nullptr, field.static_address(), field.type(), &field};
  return {object, object != nullptr ? object->address<std::byte>(field.offset) : nullptr, field.type(), &field};
}

Variable Variable::of_element(Array* array, int32_t index) {
  if (array == nullptr || index < 0 || index >= array->length) return {array};
  const Type type = array->cls().component->type;
  return {array, array->data(size_of(type)) + size_of(type) * index, type};
}

Variable Variable::through_unsafe(Object* base, int64_t offset, Type type) {
  auto* address = static_cast<std::byte*>(unsafe_address(base, offset));
  if (base == nullptr) return {nullptr, address, type};
  if ((offset & kStaticOffsetFlag) != 0)
    return {nullptr, address, type, field_at_offset(class_of_mirror(base), offset)};
  const bool is_within = offset >= 0 && static_cast<size_t>(offset) + size_of(type) <= shaped_size(base);
  return {base, is_within ? address : nullptr, type};
}

void for_each_field(Object* object, const std::function<void(const Variable&)>& visit) {
  for (const Class* cls = &object->cls(); cls != nullptr; cls = cls->super) {
    for (const Field& field : cls->fields) {
      if (!field.is(acc::kStatic)) visit(Variable::of_field(object, field));
    }
  }
}

const Field* Variable::find_field() const {
  return field != nullptr || object == nullptr ? field : field_at_offset(object->cls(), offset());
}

int32_t Variable::index() const {
  const size_t size = size_of(object->cls().component->type);
  return static_cast<int32_t>((offset() - Array::data_offset(size)) / size);
}

}  // namespace peep::vm
