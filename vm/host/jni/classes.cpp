// Finding classes and their members.
#include <fmt/core.h>

#include "vm/host/jni/table.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/modules.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm {
namespace {

// In JNI_OnLoad, the class that asked for the library stands in for the running native method's, and only then does
// a protection domain count.
Class& load_for_caller(std::string_view name) {
  for (const Position position : CallStack(current_thread->stack)) {
    const Class& owner = *position.method->owner;
    if (!native_library_loader.is(owner)) return load_class(*owner.loader, name);
    if (auto* requester = call(native_library_requester)) return load_class(class_of_mirror(requester), name);
    break;
  }
  return load_class(loader_of(call(system_class_loader)), name);
}

Object* find_named_class(const char* text) {
  if (text == nullptr) raise(errors::kNoClassDefFound, "No class name given");
  std::string_view name = text;
  if (name.starts_with('L') && name.ends_with(';')) name = name.substr(1, name.size() - 2);
  Class& cls = load_for_caller(name);
  initialize(cls);
  return mirror_of(cls);
}

Object* define(const char* name, jobject loader, const jbyte* bytes, jsize length) {
  if (length < 0) raise(errors::kClassFormat, "Truncated class file");
  return mirror_of(define_class(loader_of(from_jni(loader)), {bytes, bytes + length},
                                {.expected_name = name == nullptr ? "" : name}));
}

Object* superclass_of(jclass type) {
  const Class& cls = class_from_jni(type);
  return cls.is_interface() || cls.super == nullptr ? nullptr : mirror_of(*cls.super);
}

jboolean is_assignable(jclass from, jclass to) { return class_from_jni(from).is_subtype_of(class_from_jni(to)); }

jboolean is_instance_or_null(jobject reference, jclass type) {
  Object* object = from_jni(reference);
  return object == nullptr || is_instance(object, class_from_jni(type));
}

Object* class_of(jobject object) { return mirror_of(from_jni(object)->cls()); }

Object* module_of(jclass type) {
  if (from_jni(type) == nullptr) raise(errors::kNullPointer, "class is null");
  if (!is_instance(from_jni(type), *class_class)) raise(errors::kIllegalArgument, "Invalid class");
  return module_object_of(class_from_jni(type));
}

// Unlike resolution, this finds all of Object's methods through an interface, and none under a made-up descriptor.
Method* find_method(Class& cls, std::string_view name, std::string_view descriptor) {
  if (name == "<init>" || name == "<clinit>") return cls.declared_method(name, descriptor);
  for (Class* owner = &cls; owner != nullptr; owner = owner->super) {
    if (Method* method = owner->declared_method(name, descriptor)) return method;
  }
  return lookup_in_interfaces(cls, name, descriptor);
}

// Unlike resolution, this looks past a field of the other sort: a static one hides no instance field, nor the reverse.
Field* find_field(Class& cls, std::string_view name, std::string_view descriptor, bool is_static) {
  Field* field = cls.declared_field(name, descriptor);
  if (field != nullptr && !field->is_injected && field->is(acc::kStatic) == is_static) return field;
  for (Class* interface : cls.interfaces) {
    if (Field* constant = is_static ? find_field(*interface, name, descriptor, true) : nullptr) return constant;
  }
  return cls.super != nullptr ? find_field(*cls.super, name, descriptor, is_static) : nullptr;
}

// These two keep an empty descriptor from the lookups, where it would match any.
template <bool IsStatic>
jmethodID method_id(jclass type, const char* text, const char* descriptor) {
  Class& cls = class_from_jni(type);
  initialize(cls);
  const std::string_view name = text == nullptr ? "<init>" : text;
  Method* method = *descriptor != 0 ? find_method(cls, name, descriptor) : nullptr;
  if (method == nullptr || method->is(acc::kStatic) != IsStatic) {
    raise(errors::kNoSuchMethod,
          fmt::format("{}{}.{}{}", IsStatic ? "static " : "", cls.descriptor(), name, descriptor));
  }
  return reinterpret_cast<jmethodID>(method);
}

template <bool IsStatic>
jfieldID field_id(jclass type, const char* name, const char* descriptor) {
  Class& cls = class_from_jni(type);
  initialize(cls);
  Field* field = *descriptor != 0 ? find_field(cls, name, descriptor, IsStatic) : nullptr;
  if (field == nullptr) {
    raise(errors::kNoSuchField, IsStatic ? name : fmt::format("{}.{} {}", cls.java_name(), name, descriptor));
  }
  return reinterpret_cast<jfieldID>(field);
}

jmethodID from_reflected_method(jobject executable) {
  Method& method = library::method_of_reflected(from_jni(executable));
  initialize(*method.owner);
  return reinterpret_cast<jmethodID>(&method);
}

jfieldID from_reflected_field(jobject reflected) {
  Field& field = library::field_of_reflected(from_jni(reflected));
  initialize(*field.owner);
  return reinterpret_cast<jfieldID>(&field);
}

Object* to_reflected_method(jclass /*cls*/, jmethodID id, jboolean /*is_static*/) {
  return library::reflect_method(method_from_jni(id));
}

Object* to_reflected_field(jclass /*cls*/, jfieldID id, jboolean /*is_static*/) {
  return library::reflect_field(field_from_jni(id));
}

}  // namespace

void add_class_functions(JniTable& table) {
  fill<find_named_class>(table.FindClass);
  fill<define>(table.DefineClass);
  fill<superclass_of>(table.GetSuperclass);
  fill<is_assignable>(table.IsAssignableFrom);
  fill<is_instance_or_null>(table.IsInstanceOf);
  fill<class_of>(table.GetObjectClass);
  fill<module_of>(table.GetModule);
  fill<method_id<false>>(table.GetMethodID);
  fill<method_id<true>>(table.GetStaticMethodID);
  fill<field_id<false>>(table.GetFieldID);
  fill<field_id<true>>(table.GetStaticFieldID);
  fill<from_reflected_method>(table.FromReflectedMethod);
  fill<from_reflected_field>(table.FromReflectedField);
  fill<to_reflected_method>(table.ToReflectedMethod);
  fill<to_reflected_field>(table.ToReflectedField);
}

}  // namespace peep::vm
