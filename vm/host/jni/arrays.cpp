#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <span>

#include "vm/host/io/foreign_code.h"
#include "vm/host/jni/table.h"
#include "vm/host/jni/values.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/heap.h"

namespace peep::vm {
namespace {

Array* array_from_jni(jarray array) { return as_array(from_jni(array)); }

Array* checked_at(jarray reference, jsize index) {
  Array* array = array_from_jni(reference);
  if (index < 0 || index >= array->length) {
    raise(errors::kArrayIndex, fmt::format("Index {} out of bounds for length {}", index, array->length));
  }
  return array;
}

Object* new_object_array(jsize length, jclass element, jobject initial) {
  Array* array = new_array_of(class_from_jni(element), length);
  if (Object* value = from_jni(initial)) {
    for (jsize index = 0; index < length; ++index) array->put(index, value);
    events::bulk_work(nullptr, length);
  }
  return array;
}

Object* get_element(jobjectArray array, jsize index) { return checked_at(array, index)->at(index); }

[[noreturn]] void raise_array_store(Class& array_class, Class& value_class, jsize index) {
  std::string place = fmt::format("{}[{}]", array_class.element().java_name(), index);
  for (const Class* inner = array_class.component; inner->is_array(); inner = inner->component) place += "[]";
  raise(errors::kArrayStore, fmt::format("type mismatch: can not store {} to {}", value_class.java_name(), place));
}

void set_element(jobjectArray reference, jsize index, jobject element) {
  Array* array = checked_at(reference, index);
  Object* value = from_jni(element);
  if (value != nullptr && !is_instance(value, *array->cls().component)) {
    raise_array_store(array->cls(), value->cls(), index);
  }
  events::overwriting(array->at(index));
  array->put(index, value);
}

template <Type Element>
Object* new_primitive_array(jsize length) {
  return new_array(Element, length);
}

// The elements of a primitive array, good until the next allocation.
std::span<std::byte> contents(jarray reference) {
  Array* array = array_from_jni(reference);
  const size_t element_bytes = size_of(array->cls().component->type);
  return {array->data(element_bytes), element_bytes * array->length};
}

std::span<std::byte> region(jarray reference, jsize start, jsize count) {
  Array* array = array_from_jni(reference);
  if (count < 0) raise(errors::kArrayIndex, fmt::format("Length {} is negative", count));
  if (start < 0 || start > array->length - count) {
    raise(errors::kArrayIndex,
          fmt::format("Array region {}..{} out of bounds for length {}", start, int64_t{start} + count, array->length));
  }
  const size_t element_bytes = size_of(array->cls().component->type);
  return contents(reference).subspan(start * element_bytes, count * element_bytes);
}

void get_region(jarray array, jsize start, jsize count, void* buffer) {
  std::ranges::copy(region(array, start, count), static_cast<std::byte*>(buffer));
  events::bulk_work(nullptr, count);
}

void set_region(jarray array, jsize start, jsize count, const void* buffer) {
  const std::span<std::byte> target = region(array, start, count);
  std::copy_n(static_cast<const std::byte*>(buffer), target.size(), target.begin());
  events::bulk_work(nullptr, count);
}

// Always a copy: the caller may block or call Java while it holds the elements, and the array may then move.
template <class T>
T* get_elements(jarray array, jboolean* is_copy) {
  const std::span<std::byte> elements = contents(array);
  events::bulk_work(nullptr, array_from_jni(array)->length);
  return static_cast<T*>(copy_for_c(elements.data(), elements.size(), is_copy));
}

void release_elements(jarray array, void* copy, jint mode) {
  const std::span<std::byte> elements = contents(array);
  if (mode != JNI_ABORT) {
    std::memcpy(elements.data(), copy, elements.size());
    events::bulk_work(nullptr, array_from_jni(array)->length);
  }
  if (mode != JNI_COMMIT) std::free(copy);
}

// The caller makes no other JNI call until the release, so no other thread runs and nothing is collected.
void* get_critical(JNIEnv* /*env*/, jarray array, jboolean* is_copy) {
  if (is_copy != nullptr) *is_copy = JNI_FALSE;
  ++switch_bans;
  return contents(array).data();
}

void release_critical(JNIEnv* /*env*/, jarray /*array*/, void* /*elements*/, jint /*mode*/) {
  switch_bans = std::max(0, switch_bans - 1);
}

}  // namespace

void add_array_functions(JniTable& table) {
#define PEEP_ARRAYS(Name, T, type)                            \
  fill<new_primitive_array<type>>(table.New##Name##Array);    \
  fill<get_elements<T>>(table.Get##Name##ArrayElements);      \
  fill<release_elements>(table.Release##Name##ArrayElements); \
  fill<get_region>(table.Get##Name##ArrayRegion);             \
  fill<set_region>(table.Set##Name##ArrayRegion);
  PEEP_JNI_PRIMITIVES(PEEP_ARRAYS)
#undef PEEP_ARRAYS

  fill<new_object_array>(table.NewObjectArray);
  fill<get_element>(table.GetObjectArrayElement);
  fill<set_element>(table.SetObjectArrayElement);
  table.GetArrayLength = [](JNIEnv* /*env*/, jarray array) { return array_from_jni(array)->length; };
  table.GetPrimitiveArrayCritical = get_critical;
  table.ReleasePrimitiveArrayCritical = release_critical;
}

}  // namespace peep::vm
