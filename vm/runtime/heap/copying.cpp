// Object.clone and System.arraycopy.
#include <fmt/core.h>

#include <cstring>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/library.h"
#include "vm/runtime/objects/handle.h"
#include "vm/runtime/objects/shape.h"
#include "vm/runtime/process/check.h"

namespace peep::vm {
namespace {

std::string_view element_kind(const Class& array_class) {
  return array_class.component->is_primitive() ? std::string_view(array_class.component->name) : "object array";
}

void check_types(const Class& source, const Class& target) {
  if (!source.is_array() || !target.is_array()) {
    raise(errors::kArrayStore,
          fmt::format("arraycopy: {} type {} is not an array", source.is_array() ? "destination" : "source",
                      (source.is_array() ? target : source).java_name()));
  }
  if (source.component->type != target.component->type) {
    raise(errors::kArrayStore, fmt::format("arraycopy: type mismatch: can not copy {}[] into {}[]",
                                           element_kind(source), element_kind(target)));
  }
}

[[noreturn]] void raise_bad_range(Array* source, int32_t from, Array* target, int32_t to, int32_t count) {
  const auto out_of_bounds = [](std::string_view what, int64_t index, Array* array) {
    return fmt::format("arraycopy: {} index {} out of bounds for {}[{}]", what, index, element_kind(array->cls()),
                       array->length);
  };
  if (from < 0) raise(errors::kArrayIndex, out_of_bounds("source", from, source));
  if (to < 0) raise(errors::kArrayIndex, out_of_bounds("destination", to, target));
  if (count < 0) raise(errors::kArrayIndex, fmt::format("arraycopy: length {} is negative", count));
  const int64_t source_end = int64_t{from} + count;
  raise(errors::kArrayIndex, source_end > source->length
                                 ? out_of_bounds("last source", source_end, source)
                                 : out_of_bounds("last destination", int64_t{to} + count, target));
}

void copy_checking_each(Array* source, int32_t from, Array* target, int32_t to, int32_t count) {
  const Class& given = *source->cls().component;
  const Class& wanted = *target->cls().component;
  for (int32_t i = 0; i < count; ++i) {
    Object* element = source->at(from + i);
    if (element != nullptr && !is_instance(element, wanted)) {
      events::bulk_work(nullptr, i);
      raise(errors::kArrayStore,
            wanted.is_subtype_of(given)
                ? fmt::format("arraycopy: element type mismatch: can not cast one of the elements of {}[] to the type "
                              "of the destination array, {}",
                              given.java_name(), wanted.java_name())
                : fmt::format("arraycopy: type mismatch: can not copy {}[] into {}[]", given.java_name(),
                              wanted.java_name()));
    }
    target->put(to + i, element);
  }
  events::bulk_work(nullptr, count);
}

}  // namespace

Object* clone(Object* original) {
  Class& cls = original->cls();
  if (!cls.is_array() && (!cls.is_subtype_of(*cloneable_interface) || cls.strength != gc::Strength::none)) {
    raise(errors::kCloneNotSupported, cls.java_name());
  }
  const Handle source(original);
  const Handle copy(cls.is_array() ? new_array(cls, source.array()->length) : new_object(cls));
  // The youngest object needs no write barrier.
  std::memcpy(copy.get() + 1, source.get() + 1, shaped_size(copy) - sizeof(Object));
  if (cls.is_array()) events::bulk_work(nullptr, copy.array()->length);
  register_finalizer(copy);
  return copy;
}

void copy_array(Object* source, int32_t from, Object* target, int32_t to, int32_t count) {
  const NoAllocation no_allocation;
  const Shape& shape = shapes[non_null(source)->class_id];
  const bool same_class = source->class_id == non_null(target)->class_id;
  if (!same_class || !shape.is_array()) check_types(source->cls(), target->cls());
  Array* in = as_array(source);
  Array* out = as_array(target);
  if ((from | to | count) < 0 || count > in->length - from || count > out->length - to) {
    raise_bad_range(in, from, out, to, count);
  }
  if (!same_class && !source->cls().is_subtype_of(target->cls())) return copy_checking_each(in, from, out, to, count);

  const auto element = [&](Array* array, size_t index) {
    return array->address<std::byte>(shape.base_size + (index << shape.element_shift));
  };
  std::memmove(element(out, to), element(in, from), static_cast<size_t>(count) << shape.element_shift);
  if (shape.kind == Shape::Kind::reference_array) gc::remember_range(out->data<Ref>() + to, count);
  events::bulk_work(nullptr, count);
}

}  // namespace peep::vm
