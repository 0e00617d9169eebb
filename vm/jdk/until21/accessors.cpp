// The classes that reflection generates to call a method or a constructor.
#include "vm/jdk/until21/until21.h"

namespace peep::vm {
namespace {

const KnownClass accessor_root_class{"jdk/internal/reflect/MagicAccessorImpl"};
const KnownClass accessor_loader_class{"jdk/internal/reflect/DelegatingClassLoader"};

}  // namespace

bool until21::is_accessor(const Class& cls) {
  const Class* below_object = cls.display[1];
  return below_object != nullptr && accessor_root_class.is(*below_object);
}

bool until21::is_reserved_superclass(const Class& cls) { return cls.package() == "jdk/internal/reflect"; }

bool until21::is_accessor_loader(const Class& cls) { return accessor_loader_class.is(cls); }

}  // namespace peep::vm
