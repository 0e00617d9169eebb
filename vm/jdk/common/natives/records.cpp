// Reflection on record classes (JVMS 4.7.30).
#include "vm/host/jni/serve.h"
#include "vm/jdk/common/natives/attributes.h"
#include "vm/jdk/common/natives/reflection.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

const KnownClass record_class{"java/lang/Record"};

constexpr const char* kComponent = "java/lang/reflect/RecordComponent";
const KnownClass component_class{kComponent};
const KnownField<Object*> component_owner{kComponent, "clazz"};
const KnownField<Object*> component_name{kComponent, "name"};
const KnownField<Object*> component_type{kComponent, "type"};
const KnownField<Object*> component_accessor{kComponent, "accessor"};
const KnownField<Object*> component_signature{kComponent, "signature"};
const KnownField<Object*> component_annotations{kComponent, "annotations"};
const KnownField<Object*> component_type_annotations{kComponent, "typeAnnotations"};

std::optional<Bytes> record_attribute(const Class& cls) {
  const bool can_be_record = cls.is(acc::kFinal) && cls.super != nullptr && record_class.is(*cls.super);
  return can_be_record ? cls.file().attribute("Record") : std::nullopt;
}

Object* read_component(const ClassVersion& version, ByteReader& reader) {
  Class& cls = version.owner;
  const std::string_view name = version.pool().utf8(reader.u2());
  const std::string_view descriptor = version.pool().utf8(reader.u2());
  const Attributes attributes(reader);

  const Handle component(library::new_blank_instance(*component_class));
  component.set(component_owner, mirror_of(cls));
  component.set(component_name, intern(name));
  component.set(component_type, mirror_of(load_descriptor(cls, descriptor)));
  if (Method* accessor = cls.declared_method(name, std::string("()").append(descriptor))) {
    component.set(component_accessor, library::reflect_method(*accessor));
  }
  component.set(component_signature, generic_signature(version, attributes));
  component.set(component_annotations, annotation_bytes(version, attributes, kAnnotations));
  component.set(component_type_annotations, annotation_bytes(version, attributes, kTypeAnnotations));
  return component;
}

Array* record_components(Class& cls) {
  const std::shared_ptr version = cls.version;
  const std::optional<Bytes> contents = record_attribute(cls);
  if (!contents) return nullptr;
  ByteReader reader(*contents);
  const int32_t count = reader.u2();
  const Handle components(new_array_of(*component_class, count));
  for (int32_t index = 0; index < count; ++index) components.put(index, read_component(*version, reader));
  return components.array();
}

}  // namespace

bool is_record(const Class& cls) { return record_attribute(cls).has_value(); }

PEEP_EXPORT jboolean JVM_IsRecord(JNIEnv* /*env*/, jclass cls) { return is_record(class_from_jni(cls)); }
PEEP_EXPORT jobject JVM_GetRecordComponents(JNIEnv* /*env*/, jclass cls) { return serve(record_components, cls); }

}  // namespace peep::vm
