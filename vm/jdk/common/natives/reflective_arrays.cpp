// java.lang.reflect.Array.
#include <string>
#include <vector>

#include "vm/classfile/grammar.h"
#include "vm/host/jni/serve.h"
#include "vm/jdk/common/natives/widening.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/heap/heap.h"

namespace peep::vm {
namespace {

// libjava names a primitive type as the newarray instruction does.
Type type_of_code(int32_t code) { return static_cast<Type>("ZCFDBSIJ"[code - 4]); }

Type element_type(Object* array) {
  if (!non_null(array)->cls().is_array()) raise(errors::kIllegalArgument, "Argument is not an array");
  return array->cls().component->type;
}

Type primitive_element_type(Object* array) {
  const Type type = element_type(array);
  if (type == Type::reference) raise(errors::kIllegalArgument, "Argument is not an array of primitive type");
  return type;
}

void check_bounds(Array* array, int32_t index) {
  if (index < 0 || index >= array->length) raise(errors::kArrayIndex);
}

void* element_address(Array* array, Type type, int32_t index) {
  check_bounds(array, index);
  return array->data(size_of(type)) + size_t{size_of(type)} * index;
}

int32_t length_of(Object* array) {
  element_type(array);
  return as_array(array)->length;
}

Object* get_element(Array* array, int32_t index) {
  const Type type = element_type(array);
  return box(type, load_value(type, element_address(array, type, index)));
}

jvalue get_primitive(Array* array, int32_t index, Type wanted) {
  const Type type = primitive_element_type(array);
  jvalue result{};
  store_primitive(wanted, &result, widen(type, wanted, load_value(type, element_address(array, type, index))));
  return result;
}

void set_element(Array* array, int32_t index, Object* value) {
  if (const Type type = element_type(array); type != Type::reference) {
    if (value == nullptr) raise(errors::kIllegalArgument);  // ahead of a bad index, as on HotSpot
    void* address = element_address(array, type, index);
    store_primitive(type, address, unbox_and_widen(value, type));
    return;
  }
  check_bounds(array, index);
  if (value != nullptr && !is_instance(value, *array->cls().component)) {
    raise(errors::kIllegalArgument, "array element type mismatch");
  }
  events::overwriting(array->at(index));
  array->put(index, value);
}

void set_primitive(Array* array, int32_t index, jvalue value, Type given) {
  const Type type = primitive_element_type(array);
  void* address = element_address(array, type, index);
  store_primitive(type, address, widen(given, type, load_value(given, &value)));
}

Class& array_class_for(Class& element, std::span<const int32_t> lengths) {
  for (const int32_t length : lengths) {
    if (length < 0) raise(errors::kNegativeArraySize, std::to_string(length));
  }
  const size_t dimensions = element.name.find_first_not_of('[') + lengths.size();
  if (element.type == Type::none || dimensions > kMaxDimensions) raise(errors::kIllegalArgument);
  Class* cls = &element;
  for (size_t added = 0; added < lengths.size(); ++added) cls = &array_class_of(*cls);
  return *cls;
}

Array* new_instance(const Handle& element, int32_t length) {
  return new_array(array_class_for(class_of_mirror(non_null(element.get())), {&length, 1}), length);
}

Array* new_multi_instance(Class& element, Array* dimensions) {
  const size_t count = non_null(dimensions)->length;
  if (count == 0 || count > kMaxDimensions) raise(errors::kIllegalArgument);
  const std::vector<int32_t> lengths(dimensions->data<int32_t>(), dimensions->data<int32_t>() + count);
  return new_multi_array(array_class_for(element, lengths), lengths);
}

constexpr BuiltinMethod kArrayMethods[] = {builtin<length_of>("getLength"), builtin<new_instance>("newArray")};
const BuiltinClass array_builtins("java/lang/reflect/Array", kArrayMethods);

}  // namespace

PEEP_EXPORT jint JVM_GetArrayLength(JNIEnv* /*env*/, jobject array) { return serve(length_of, array); }
PEEP_EXPORT jobject JVM_GetArrayElement(JNIEnv* /*env*/, jobject array, jint index) {
  return serve(get_element, array, index);
}
PEEP_EXPORT jvalue JVM_GetPrimitiveArrayElement(JNIEnv* /*env*/, jobject array, jint index, jint type_code) {
  return serve(get_primitive, array, index, type_of_code(type_code));
}
PEEP_EXPORT void JVM_SetArrayElement(JNIEnv* /*env*/, jobject array, jint index, jobject value) {
  serve(set_element, array, index, value);
}
PEEP_EXPORT void JVM_SetPrimitiveArrayElement(JNIEnv* /*env*/, jobject array, jint index, jvalue value,
                                              unsigned char type_code) {
  serve(set_primitive, array, index, value, type_of_code(type_code));
}
PEEP_EXPORT jobject JVM_NewArray(JNIEnv* /*env*/, jclass element, jint length) {
  return serve(new_instance, element, length);
}
PEEP_EXPORT jobject JVM_NewMultiArray(JNIEnv* /*env*/, jclass element, jintArray dimensions) {
  return serve(new_multi_instance, element, dimensions);
}

}  // namespace peep::vm
