// Finding and defining classes at the class library's request. Names from C code have slashes already.
#include <set>

#include "vm/host/jni/serve.h"
#include "vm/jdk/common/boot_path.h"
#include "vm/runtime/classes/access.h"
#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/package_access.h"
#include "vm/runtime/heap/arrays.h"

namespace peep::vm {
namespace {

// The flags of JVM_LookupDefineClass.
constexpr int32_t kNestmate = 1, kHidden = 2, kStrong = 4, kVmAnnotations = 8;

std::string_view or_empty(const char* text) { return text == nullptr ? "" : text; }
Object* mirror_or_null(Class* cls) { return cls == nullptr ? nullptr : mirror_of(*cls); }

Object* find_primitive(std::string_view name) {
  for (const Type type : {Type::z, Type::b, Type::c, Type::s, Type::i, Type::j, Type::f, Type::d, Type::none}) {
    if (primitive_name(type) == name) return mirror_of(primitive_class(type));
  }
  raise(errors::kClassNotFound, name);
}

Object* find_in_boot_loader(std::string_view name) { return mirror_or_null(find_class(boot_loader(), name)); }

Object* find_loaded(Object* loader, Object* name) {
  return name == nullptr ? nullptr : mirror_or_null(loader_of(loader).loaded(slashed(string_text(name))));
}

Object* for_name(std::string_view name, bool should_initialize, Object* loader_object, Object* caller) {
  Loader& loader = loader_of(loader_object);
  const Class* user = caller == nullptr ? nullptr : &class_of_mirror(caller);
  Class* cls = find_class(loader, name);
  if (cls == nullptr) raise(errors::kClassNotFound, name);
  if (user != nullptr) check_package_access(loader, *user, *cls);
  if (should_initialize) initialize(*cls);
  return mirror_of(*cls);
}

Object* define(std::string_view name, Object* loader, Bytes bytes, Object* domain, std::string_view source) {
  const Definition definition{.expected_name = name,
                              .source = source,
                              .is_from_image = is_in_image(source, name, bytes),
                              .protection_domain = domain};
  return mirror_of(define_class(loader_of(loader), {bytes.begin(), bytes.end()}, definition));
}

Object* define_through_lookup(Class& lookup, std::string_view name, Bytes bytes, const Handle& domain,
                              bool should_initialize, int32_t flags, const Handle& class_data) {
  Class* const host = (flags & kNestmate) != 0 ? &nest_host_of(lookup) : nullptr;
  const std::string source = lookup.java_name();
  const Definition definition{.expected_name = name,
                              .source = source,
                              .protection_domain = domain,
                              .is_hidden = (flags & kHidden) != 0,
                              .is_strong = (flags & kStrong) != 0,
                              .is_privileged = (flags & kVmAnnotations) != 0,
                              .nest_host = host,
                              .class_data = class_data};
  Class& cls = define_class(*lookup.loader, {bytes.begin(), bytes.end()}, definition);
  const Handle mirror(mirror_of(cls));
  if ((!cls.is_hidden || host != nullptr) && !in_same_package(lookup, cls)) {
    raise(errors::kIllegalArgument, "Lookup class and defined class are in different packages");
  }
  link(cls);
  if (should_initialize) initialize(cls);
  return mirror;
}

// A system package is one that the boot loader has read a class from.
Object* system_package_location(Object* name) {
  const std::string package = string_text(name);
  for (const auto& [class_name, cls] : boot_loader().classes) {
    if (cls->package() != package) continue;
    if (const std::string source = boot_source_of(*cls); !source.empty()) return new_string(source);
  }
  return nullptr;
}

Array* system_packages() {
  std::set<std::string_view> packages;
  for (const auto& [class_name, cls] : boot_loader().classes) {
    if (!packages.contains(cls->package()) && !boot_source_of(*cls).empty()) packages.insert(cls->package());
  }
  packages.erase("");
  return new_string_array(packages);
}

}  // namespace

PEEP_EXPORT jobject JVM_FindPrimitiveClass(JNIEnv* /*env*/, const char* name) { return serve(find_primitive, name); }
PEEP_EXPORT jobject JVM_FindClassFromBootLoader(JNIEnv* /*env*/, const char* name) {
  return serve(find_in_boot_loader, or_empty(name));
}
PEEP_EXPORT jobject JVM_FindLoadedClass(JNIEnv* /*env*/, jobject loader, jstring name) {
  return serve(find_loaded, loader, name);
}
PEEP_EXPORT jobject JVM_FindClassFromCaller(JNIEnv* /*env*/, const char* name, jboolean should_initialize,
                                            jobject loader, jclass caller) {
  return serve(for_name, or_empty(name), should_initialize, loader, caller);
}
PEEP_EXPORT jobject JVM_DefineClassWithSource(JNIEnv* /*env*/, const char* name, jobject loader, const uint8_t* bytes,
                                              jsize length, jobject domain, const char* source) {
  return serve(define, or_empty(name), loader, Bytes(bytes, length), domain, or_empty(source));
}
PEEP_EXPORT jobject JVM_LookupDefineClass(JNIEnv* /*env*/, jclass lookup, const char* name, const uint8_t* bytes,
                                          jsize length, jobject domain, jboolean should_initialize, jint flags,
                                          jobject class_data) {
  return serve(define_through_lookup, lookup, or_empty(name), Bytes(bytes, length), domain, should_initialize, flags,
               class_data);
}
PEEP_EXPORT jobject JVM_GetSystemPackage(JNIEnv* /*env*/, jstring name) { return serve(system_package_location, name); }
PEEP_EXPORT jobject JVM_GetSystemPackages(JNIEnv* /*env*/) { return serve(system_packages); }

}  // namespace peep::vm
