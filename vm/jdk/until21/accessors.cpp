// What reflection calls a method or a constructor through: the classes that it generates, and its native accessors.
#include "vm/jdk/common/natives/reflective_calls.h"
#include "vm/jdk/until21/until21.h"
#include "vm/runtime/calls/builtin.h"

namespace peep::vm {
namespace {

const KnownClass accessor_root_class{"jdk/internal/reflect/MagicAccessorImpl"};
const KnownClass accessor_loader_class{"jdk/internal/reflect/DelegatingClassLoader"};

// Every reflective call of JDK 17 comes this way, and JNI would double its cost.
constexpr BuiltinMethod kMethodAccessor[] = {builtin<invoke_reflected>("invoke0")};
constexpr BuiltinMethod kConstructorAccessor[] = {builtin<instantiate_reflected>("newInstance0")};
const BuiltinClass method_accessor_builtins("jdk/internal/reflect/NativeMethodAccessorImpl", kMethodAccessor);
const BuiltinClass constructor_accessor_builtins("jdk/internal/reflect/NativeConstructorAccessorImpl",
                                                 kConstructorAccessor);

}  // namespace

bool until21::is_accessor(const Class& cls) {
  const Class* below_object = cls.display[1];
  return below_object != nullptr && accessor_root_class.is(*below_object);
}

bool until21::is_reserved_superclass(const Class& cls) { return cls.package() == "jdk/internal/reflect"; }

bool until21::is_accessor_loader(const Class& cls) { return accessor_loader_class.is(cls); }

}  // namespace peep::vm
