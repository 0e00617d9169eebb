#include "vm/jdk/common/natives/class_nesting.h"

#include <fmt/core.h>

#include <optional>
#include <vector>

#include "vm/host/jni/serve.h"
#include "vm/runtime/classes/access.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/heap/arrays.h"
#include "vm/runtime/threads/linkage.h"

namespace peep::vm {
namespace {

// An entry of InnerClasses. Only a member class has an outer, and an anonymous one has no name.
struct InnerClass {
  uint16_t inner, outer, name, flags;
};

// The first entry that `accept` returns true for.
template <class Accept>
std::optional<InnerClass> find_inner_class(const ClassVersion& version, Accept accept) {
  const std::optional<Bytes> contents = version.file.attribute("InnerClasses");
  if (!contents) return std::nullopt;
  ByteReader reader(*contents);
  for (unsigned left = reader.u2(); left > 0; --left) {
    const InnerClass entry{reader.u2(), reader.u2(), reader.u2(), reader.u2()};
    if (accept(entry)) return entry;
  }
  return std::nullopt;
}

// A hidden class's name is not the one in its constant pool.
bool is_self(const ClassVersion& version, unsigned index) {
  return index == version.file.this_class || (index != 0 && version.pool().class_name(index) == version.owner.name);
}

std::optional<InnerClass> own_entry(const Class& cls) {
  return find_inner_class(*cls.version, [&](const InnerClass& entry) { return is_self(*cls.version, entry.inner); });
}

Array* declared_classes(Class& cls) {
  std::vector<Class*> members;
  const std::shared_ptr version = cls.version;
  find_inner_class(*version, [&](const InnerClass& entry) {
    if (entry.inner != 0 && is_self(*version, entry.outer)) members.push_back(&resolve_class(*version, entry.inner));
    return false;
  });
  return new_mirror_array(members);
}

Object* declaring_class(Class& cls) {
  const std::optional<InnerClass> own = own_entry(cls);
  if (!own || own->outer == 0) return nullptr;
  const std::shared_ptr version = cls.version;
  Class& outer = resolve_class(*version, own->outer);
  const std::shared_ptr outers = outer.version;
  const auto claims_it = [&](const InnerClass& entry) {
    return entry.inner != 0 && is_self(*outers, entry.outer) && outers->pool().class_name(entry.inner) == cls.name &&
           &resolve_class(*outers, entry.inner) == &cls;
  };
  if (!find_inner_class(*outers, claims_it)) {
    raise(errors::kIncompatibleClassChange,
          fmt::format("{} and {} disagree on InnerClasses attribute", outer.java_name(), cls.java_name()));
  }
  return mirror_of(outer);
}

Object* simple_binary_name(Class& cls) {
  const std::optional<InnerClass> own = own_entry(cls);
  const Linkage linkage;  // since it allocates only if nothing has interned the name yet
  return own && own->name != 0 ? intern(cls.pool().utf8(own->name)) : nullptr;
}

// The class, and the method's name and descriptor unless the code is in an initialiser.
Array* enclosing_method(Class& cls) {
  const std::shared_ptr version = cls.version;
  const std::optional<Bytes> contents = version->file.attribute("EnclosingMethod");
  if (!contents) return nullptr;
  ByteReader reader(*contents);
  const Handle result(new_array_of(*object_class, 3));
  result.put(0, mirror_of(resolve_class(*version, reader.u2())));
  if (const unsigned index = reader.u2(); index != 0) {
    const NameAndType method = version->pool().name_and_type(index);
    result.put(1, new_string(method.name));
    result.put(2, new_string(method.descriptor));
  }
  return result.array();
}

// The classes that an attribute lists, less those that cannot be loaded.
std::vector<Class*> loadable_classes(Class& cls, std::string_view attribute) {
  std::vector<Class*> classes;
  const std::shared_ptr version = cls.version;
  for (const unsigned index : version->file.index_list(version->file.attributes, attribute)) {
    if (attempt([&] { classes.push_back(&resolve_class(*version, index)); })) continue;
    if (is_instance(object_at(current_thread->exception), *errors::kVirtualMachine)) pass_on();
    take_exception();
  }
  return classes;
}

Object* nest_host(Class& cls) { return mirror_of(nest_host_of(cls)); }

Array* nest_members(Class& cls) {
  Class& host = nest_host_of(cls);
  std::vector<Class*> members{&host};
  if (!host.is_hidden) {
    for (Class* member : loadable_classes(host, "NestMembers")) {
      if (&nest_host_of(*member) == &host) members.push_back(member);
    }
  }
  return new_mirror_array(members);
}

bool are_nestmates(Class& one, Class& other) { return &nest_host_of(one) == &nest_host_of(other); }

Array* permitted_subclasses(Class& cls) {
  if (!cls.file().attribute("PermittedSubclasses")) return nullptr;
  return new_mirror_array(loadable_classes(cls, "PermittedSubclasses"));
}

}  // namespace

int32_t class_modifiers(Class& cls) {
  constexpr int32_t kVisibility = acc::kPublic | acc::kProtected | acc::kPrivate;
  constexpr int32_t kKind = acc::kInterface | acc::kAnnotation | acc::kEnum | acc::kSynthetic;
  if (cls.is_array()) return (class_modifiers(cls.element()) & kVisibility) | acc::kAbstract | acc::kFinal;
  const std::optional<InnerClass> own = raising_format_errors([&] { return own_entry(cls); });
  return (own ? own->flags : cls.flags) & (kVisibility | kKind | acc::kStatic | acc::kFinal | acc::kAbstract);
}

PEEP_EXPORT jobject JVM_GetDeclaredClasses(JNIEnv* /*env*/, jclass cls) { return serve(declared_classes, cls); }
PEEP_EXPORT jobject JVM_GetDeclaringClass(JNIEnv* /*env*/, jclass cls) { return serve(declaring_class, cls); }
PEEP_EXPORT jobject JVM_GetSimpleBinaryName(JNIEnv* /*env*/, jclass cls) { return serve(simple_binary_name, cls); }
PEEP_EXPORT jobject JVM_GetEnclosingMethodInfo(JNIEnv* /*env*/, jclass cls) { return serve(enclosing_method, cls); }
PEEP_EXPORT jobject JVM_GetNestHost(JNIEnv* /*env*/, jclass cls) { return serve(nest_host, cls); }
PEEP_EXPORT jobject JVM_GetNestMembers(JNIEnv* /*env*/, jclass cls) { return serve(nest_members, cls); }
PEEP_EXPORT jboolean JVM_AreNestMates(JNIEnv* /*env*/, jclass one, jclass other) {
  return serve(are_nestmates, one, other);
}
PEEP_EXPORT jobject JVM_GetPermittedSubclasses(JNIEnv* /*env*/, jclass cls) { return serve(permitted_subclasses, cls); }

}  // namespace peep::vm
