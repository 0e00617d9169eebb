#include "vm/jdk/common/natives/reflection.h"

#include <vector>

#include "vm/host/jni/serve.h"
#include "vm/jdk/common/natives/attributes.h"
#include "vm/jdk/common/natives/constant_pool_access.h"
#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/arrays.h"

namespace peep::vm {
namespace {

// The fields that Field, Method and Constructor each declare for themselves.
struct MemberShape {
  explicit MemberShape(const char* name)
      : cls(name),
        owner(name, "clazz"),
        slot(name, "slot"),
        modifiers(name, "modifiers"),
        signature(name, "signature"),
        annotations(name, "annotations") {}

  KnownClass cls;
  KnownField<Object*> owner;
  KnownField<int32_t> slot, modifiers;
  KnownField<Object*> signature, annotations;
};

struct ExecutableShape : MemberShape {
  explicit ExecutableShape(const char* name)
      : MemberShape(name),
        parameter_types(name, "parameterTypes", "[L"),
        exception_types(name, "exceptionTypes", "[L"),
        parameter_annotations(name, "parameterAnnotations", "[B") {}

  KnownField<Array*> parameter_types, exception_types, parameter_annotations;
};

constexpr const char* kField = "java/lang/reflect/Field";
const MemberShape field_shape{kField};
const KnownField<Object*> field_name{kField, "name"};
const KnownField<Object*> field_type{kField, "type"};
const KnownField<bool> field_trusted_final{kField, "trustedFinal"};

constexpr const char* kMethod = "java/lang/reflect/Method";
const ExecutableShape method_shape{kMethod};
const KnownField<Object*> method_name{kMethod, "name"};
const KnownField<Object*> method_return_type{kMethod, "returnType"};
const KnownField<Object*> method_annotation_default{kMethod, "annotationDefault"};

const ExecutableShape constructor_shape{"java/lang/reflect/Constructor"};

constexpr const char* kParameter = "java/lang/reflect/Parameter";
const KnownClass parameter_class{kParameter};
const KnownField<Object*> parameter_name{kParameter, "name"};
const KnownField<int32_t> parameter_modifiers{kParameter, "modifiers"};
const KnownField<Object*> parameter_executable{kParameter, "executable"};
const KnownField<int32_t> parameter_index{kParameter, "index"};

const ExecutableShape& shape_of(Object* executable) {
  return &executable->cls() == &*method_shape.cls ? method_shape : constructor_shape;
}

template <class Member>
Object* new_member(const MemberShape& shape, const Member& member, const std::vector<Member>& siblings) {
  Class& owner = *member.owner;
  const Handle mirror(mirror_of(owner));
  const Handle object(library::new_blank_instance(*shape.cls));
  object.set(shape.owner, mirror);
  object.set(shape.slot, static_cast<int32_t>(&member - siblings.data()));
  object.set(shape.modifiers, modifiers_of(member));
  object.set(shape.signature, generic_signature(*owner.version, member.attributes));
  object.set(shape.annotations, annotation_bytes(*owner.version, member.attributes, kAnnotations));
  return object;
}

Array* exception_types(const Method& method) {
  const std::shared_ptr version = method.owner->version;
  return new_array_from(*class_class, version->file.index_list(method.attributes, "Exceptions"),
                        [&](unsigned index) { return mirror_of(resolve_class(*version, index)); });
}

Object* new_executable(Method& method) {
  const Class& owner = *method.owner;
  const ExecutableShape& shape = method.is_constructor() ? constructor_shape : method_shape;
  const Handle object(new_member(shape, method, owner.methods));
  object.set(shape.parameter_types, new_mirror_array(load_parameter_types(owner, method.descriptor)));
  if (!method.is_constructor()) {
    object.set(method_name, intern(method.name));
    object.set(method_return_type, mirror_of(load_descriptor(owner, return_descriptor(method.descriptor))));
    object.set(method_annotation_default, annotation_bytes(*owner.version, method.attributes, "AnnotationDefault"));
  }
  object.set(shape.exception_types, exception_types(method));
  object.set(shape.parameter_annotations,
             annotation_bytes(*owner.version, method.attributes, "RuntimeVisibleParameterAnnotations"));
  return object;
}

Array* declared_fields(Class& cls, bool only_public) {
  link(cls);
  std::vector<Field*> fields;
  for (Field& field : cls.fields) {
    if (!field.is_injected && (!only_public || field.is(acc::kPublic))) fields.push_back(&field);
  }
  return new_array_from(*field_shape.cls, fields, [](Field* field) { return library::reflect_field(*field); });
}

Array* declared_executables(Class& cls, bool only_public, bool constructors) {
  link(cls);
  std::vector<Method*> methods;
  for (Method& method : cls.methods) {
    bool is_wanted = constructors ? method.is_constructor() : !method.name.starts_with('<');
    events::listing_method(method, is_wanted);
    if (is_wanted && (!only_public || method.is(acc::kPublic))) methods.push_back(&method);
  }
  return new_array_from(*(constructors ? constructor_shape : method_shape).cls, methods,
                        [](Method* method) { return new_executable(*method); });
}

Array* method_parameters(const Handle& executable) {
  const Method& method = library::method_of_reflected(executable);
  const std::shared_ptr version = method.owner->version;
  const ConstantPool& pool = version->pool();
  const std::optional<Bytes> contents = method.attributes.find(pool, "MethodParameters");
  if (!contents) return nullptr;

  ByteReader reader(*contents);
  const int32_t count = reader.u1();
  const Handle parameters(new_array_of(*parameter_class, count));
  for (int32_t index = 0; index < count; ++index) {
    const Handle parameter(library::new_blank_instance(*parameter_class));
    if (const unsigned name = reader.u2(); name != 0) {
      check_constant(pool, name, {ConstantTag::utf8});
      parameter.set(parameter_name, new_string(pool.utf8(name)));
    }
    parameter.set(parameter_modifiers, reader.u2());
    parameter.set(parameter_executable, executable);
    parameter.set(parameter_index, index);
    parameters.put(index, parameter);
  }
  return parameters.array();
}

Array* field_type_annotations(Object* reflected) {
  const Field& field = library::field_of_reflected(reflected);
  return annotation_bytes(*field.owner->version, field.attributes, kTypeAnnotations);
}

Array* method_type_annotations(Object* reflected) {
  const Method& method = library::method_of_reflected(reflected);
  return annotation_bytes(*method.owner->version, method.attributes, kTypeAnnotations);
}

}  // namespace

Object* library::reflect_method(Method& method) {
  return raising_format_errors([&] { return new_executable(method); });
}

Object* library::reflect_field(Field& field) {
  const Handle object(raising_format_errors([&] { return new_member(field_shape, field, field.owner->fields); }));
  object.set(field_name, intern(field.name));
  object.set(field_type, mirror_of(load_descriptor(*field.owner, field.descriptor)));
  object.set(field_trusted_final, is_trusted_final(field));
  return object;
}

Method& library::method_of_reflected(Object* executable) {
  const ExecutableShape& shape = shape_of(executable);
  return class_of_mirror(executable->get(shape.owner)).methods[executable->get(shape.slot)];
}

Field& library::field_of_reflected(Object* field) {
  return class_of_mirror(field->get(field_shape.owner)).fields[field->get(field_shape.slot)];
}

bool is_reflected_field(Object* member) { return &member->cls() == &*field_shape.cls; }

Array* reflected_parameter_types(Object* executable) { return executable->get(shape_of(executable).parameter_types); }

bool is_trusted_final(const Field& field) {
  return field.is(acc::kFinal) && (field.is(acc::kStatic) || field.owner->is_hidden || is_record(*field.owner));
}

Object* library::new_blank_instance(Class& cls) {
  if (cls.is(acc::kAbstract | acc::kInterface)) {
    raise(errors::kReflectiveInstantiation, cls.is_primitive() ? "" : cls.java_name());
  }
  if (&cls == &*class_class) raise(errors::kIllegalReflectiveAccess, cls.java_name());
  initialize(cls);
  return new_object(cls);
}

PEEP_EXPORT jobject JVM_GetClassDeclaredFields(JNIEnv* /*env*/, jclass cls, jboolean only_public) {
  return serve(declared_fields, cls, only_public);
}
PEEP_EXPORT jobject JVM_GetClassDeclaredMethods(JNIEnv* /*env*/, jclass cls, jboolean only_public) {
  return serve(declared_executables, cls, only_public, false);
}
PEEP_EXPORT jobject JVM_GetClassDeclaredConstructors(JNIEnv* /*env*/, jclass cls, jboolean only_public) {
  return serve(declared_executables, cls, only_public, true);
}
PEEP_EXPORT jobject JVM_GetMethodParameters(JNIEnv* /*env*/, jobject executable) {
  return serve(method_parameters, executable);
}
PEEP_EXPORT jobject JVM_GetFieldTypeAnnotations(JNIEnv* /*env*/, jobject field) {
  return serve(field_type_annotations, field);
}
PEEP_EXPORT jobject JVM_GetMethodTypeAnnotations(JNIEnv* /*env*/, jobject executable) {
  return serve(method_type_annotations, executable);
}

}  // namespace peep::vm
