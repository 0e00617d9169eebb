#include "vm/runtime/library/classes.h"

#include "vm/classfile/names.h"
#include "vm/jdk/common/patterns.h"
#include "vm/jdk/common/release.h"
#include "vm/runtime/classes/loader.h"

namespace peep::vm {
namespace {

constexpr std::string_view kLoader = "java/lang/ClassLoader";

const KnownClass platform_loader_class{"jdk/internal/loader/ClassLoaders$PlatformClassLoader"};
const ClassPattern built_in_loader_classes{"jdk/internal/loader/ClassLoaders$*"};
const KnownClass proxy_class{"java/lang/reflect/Proxy"};
const ClassPattern reserved_classes{"java/*"};
const ClassPattern internal_classes{"jdk/internal/*"};

}  // namespace

const KnownClass class_class{names::kClass};
const KnownField<Object*> mirror_loader{names::kClass, "classLoader"};
const KnownField<Object*> mirror_module{names::kClass, "module"};
const KnownField<Object*> mirror_component{names::kClass, "componentType"};
const KnownField<Object*> mirror_class_data{names::kClass, "classData"};

const KnownClass class_loader_class{kLoader};
const KnownField<Object*> loader_parent{kLoader, "parent"};
const KnownField<Object*> loader_unnamed_module{kLoader, "unnamedModule"};
const KnownField<Object*> loader_name_and_id{kLoader, "nameAndId"};
const KnownField<Object*> loader_parallel_locks{kLoader, "parallelLockMap"};
const KnownMethod<Object*(Object*, Object*)> load_class_method{kLoader, "loadClass",
                                                               "(Ljava/lang/String;)Ljava/lang/Class;"};
const KnownMethod<Object*()> system_class_loader{kLoader, "getSystemClassLoader", "()Ljava/lang/ClassLoader;"};

std::string_view library::base_module_name() { return "java.base"; }

bool library::is_reserved_name(std::string_view class_name) { return reserved_classes.matches(class_name); }

library::LoaderKind library::kind_of_loader(const Class& loader_class) {
  if (!loader_class.loader->is_boot()) return LoaderKind::other;
  if (platform_loader_class.is(loader_class)) return LoaderKind::platform;
  if (built_in_loader_classes.matches(loader_class)) return LoaderKind::built_in;
  return release->is_accessor_loader(loader_class) ? LoaderKind::for_accessors : LoaderKind::other;
}

bool library::is_generated(const Class& cls) {
  return (cls.super != nullptr && proxy_class.is(*cls.super)) ||
         (cls.loader->is_permanent && internal_classes.matches(cls));
}

}  // namespace peep::vm
