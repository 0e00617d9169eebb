#include "vm/jdk/common/natives/constant_pool_access.h"

#include <algorithm>
#include <array>

#include "vm/host/jni/serve.h"
#include "vm/jdk/common/natives/lasting_constants.h"
#include "vm/jdk/common/natives/reflection.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/heap/arrays.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

using enum ConstantTag;

const KnownClass pool_class{"jdk/internal/reflect/ConstantPool"};
const KnownField<Object*> pool_handle{"jdk/internal/reflect/ConstantPool", "constantPoolOop"};

enum class Loading : uint8_t { allowed, forbidden };

void check_index(const ConstantPool& pool, unsigned index) {
  if (index == 0 || index >= pool.size()) raise(errors::kIllegalArgument, "Constant pool index out of bounds");
}

Object* new_pool(Class& cls) {
  if (cls.is_array() || cls.is_primitive()) return nullptr;
  const Handle pool(library::new_blank_instance(*pool_class));
  pool.set(pool_handle, mirror_of(cls));
  return pool;
}

const ConstantPool& first_pool(const Class& cls) { return cls.first_version().pool(); }

int32_t pool_size(Class& cls) { return static_cast<int32_t>(lasting_constant_count(cls)); }

int8_t tag_at(Class& cls, unsigned lasting_index) {
  const auto [pool, index] = lasting_constant(cls, lasting_index);
  check_index(pool, index);
  return static_cast<int8_t>(pool.tag(index));
}

template <class T>
T number_at(Class& cls, unsigned lasting_index, ConstantTag tag) {
  const auto [pool, index] = lasting_constant(cls, lasting_index);
  check_constant(pool, index, {tag});
  return Slot{pool.number(index)}.as<T>();
}

Object* utf8_at(Class& cls, unsigned lasting_index) {
  const auto [pool, index] = lasting_constant(cls, lasting_index);
  check_constant(pool, index, {utf8});
  return new_string(pool.utf8(index));
}

Object* string_at(Class& cls, unsigned index) {
  check_constant(first_pool(cls), index, {string});
  return intern(first_pool(cls).string(index));
}

Class* class_named_at(Class& cls, unsigned index, Loading loading) {
  check_constant(first_pool(cls), index, {class_});
  return loading == Loading::allowed ? &resolve_class(cls.first_version(), index)
                                     : try_resolve_class(cls.first_version(), index);
}

Object* class_at(Class& cls, unsigned index, Loading loading) {
  Class* named = class_named_at(cls, index, loading);
  return named == nullptr ? nullptr : mirror_of(*named);
}

Object* field_at(Class& cls, unsigned index, Loading loading) {
  check_constant(first_pool(cls), index, {field});
  const MemberRef member = first_pool(cls).member(index);
  Class* named = class_named_at(cls, member.class_index, loading);
  if (named == nullptr) return nullptr;
  Field* found = lookup_field(*named, member.name, member.descriptor);
  if (found == nullptr) raise(errors::kRuntime, "Unable to look up field in target class");
  return library::reflect_field(*found);
}

Object* method_at(Class& cls, unsigned index, Loading loading) {
  check_constant(first_pool(cls), index, {method, interface_method});
  const MemberRef member = first_pool(cls).member(index);
  Class* named = class_named_at(cls, member.class_index, loading);
  if (named == nullptr) return nullptr;
  Method* found = named->declared_method(member.name, member.descriptor);
  if (found == nullptr) raise(errors::kRuntime, "Unable to look up method in target class");
  return library::reflect_method(*found);
}

MemberRef member_at(const Class& cls, unsigned index) {
  check_constant(first_pool(cls), index, {field, method, interface_method});
  return first_pool(cls).member(index);
}

int32_t class_index_at(Class& cls, unsigned index) { return member_at(cls, index).class_index; }

Array* member_info_at(Class& cls, unsigned index) {
  const MemberRef member = member_at(cls, index);
  return new_string_array(std::array{first_pool(cls).class_name(member.class_index), member.name, member.descriptor});
}

int32_t name_and_type_index_at(Class& cls, unsigned index) {
  check_constant(first_pool(cls), index, {field, method, interface_method, invoke_dynamic});
  return read_u2(first_pool(cls).contents(index, first_pool(cls).tag(index)) + 2);
}

Array* name_and_type_at(Class& cls, unsigned index) {
  check_constant(first_pool(cls), index, {name_and_type});
  const auto [name, descriptor] = first_pool(cls).name_and_type(index);
  return new_string_array(std::array{name, descriptor});
}

}  // namespace

void check_constant(const ConstantPool& pool, unsigned index, std::initializer_list<ConstantTag> tags) {
  check_index(pool, index);
  if (std::ranges::count(tags, pool.tag(index)) == 0) {
    raise(errors::kIllegalArgument, "Wrong type at constant pool index");
  }
}

PEEP_EXPORT jobject JVM_GetClassConstantPool(JNIEnv* /*env*/, jclass cls) { return serve(new_pool, cls); }
PEEP_EXPORT jint JVM_ConstantPoolGetSize(JNIEnv* /*env*/, jobject /*pool*/, jclass cls) {
  return serve(pool_size, cls);
}

#define PEEP_POOL_GETTER(Result, Name, function, ...)                                                       \
  PEEP_EXPORT Result JVM_ConstantPoolGet##Name(JNIEnv* /*env*/, jobject /*pool*/, jclass cls, jint index) { \
    return serve(function, cls, index __VA_OPT__(, ) __VA_ARGS__);                                          \
  }

PEEP_POOL_GETTER(jbyte, TagAt, tag_at)
PEEP_POOL_GETTER(jint, IntAt, number_at<jint>, integer)
PEEP_POOL_GETTER(jlong, LongAt, number_at<jlong>, long_)
PEEP_POOL_GETTER(jfloat, FloatAt, number_at<jfloat>, float_)
PEEP_POOL_GETTER(jdouble, DoubleAt, number_at<jdouble>, double_)
PEEP_POOL_GETTER(jobject, UTF8At, utf8_at)
PEEP_POOL_GETTER(jobject, StringAt, string_at)
PEEP_POOL_GETTER(jobject, ClassAt, class_at, Loading::allowed)
PEEP_POOL_GETTER(jobject, ClassAtIfLoaded, class_at, Loading::forbidden)
PEEP_POOL_GETTER(jobject, FieldAt, field_at, Loading::allowed)
PEEP_POOL_GETTER(jobject, FieldAtIfLoaded, field_at, Loading::forbidden)
PEEP_POOL_GETTER(jobject, MethodAt, method_at, Loading::allowed)
PEEP_POOL_GETTER(jobject, MethodAtIfLoaded, method_at, Loading::forbidden)
PEEP_POOL_GETTER(jint, ClassRefIndexAt, class_index_at)
PEEP_POOL_GETTER(jobject, MemberRefInfoAt, member_info_at)
PEEP_POOL_GETTER(jint, NameAndTypeRefIndexAt, name_and_type_index_at)
PEEP_POOL_GETTER(jobject, NameAndTypeRefInfoAt, name_and_type_at)

}  // namespace peep::vm
