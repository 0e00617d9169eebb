#include "vm/runtime/classes/exemptions.h"

#include <fmt/core.h>

#include "vm/runtime/classes/modules.h"
#include "vm/runtime/classes/origin.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {

Checks checks_for(const Loader& loader, bool is_from_image, bool is_hidden) {
  if (options().verify_all) return {Strictness::strict, true};
  // Another loader could give the JDK's class other supertypes and neighbours than it was compiled against.
  const bool is_in_its_place = is_from_image && loader.is_permanent;
  if (is_in_its_place || (loader.is_boot() && is_hidden)) return {};
  if (loader.is_boot() || !options().verify) return {Strictness::lenient, false};
  return {Strictness::strict, true};
}

bool is_trusted_code(const Class& cls) { return !cls.needs_verification && cls.origin->maker != Origin::Maker::user; }

// The ordinary check of a superclass cannot do this, since a would-be accessor is exempt from it already.
void check_accessor_superclass(const Class& cls) {
  if (cls.loader->is_boot() || cls.loader->is_for_accessors() || !library::is_reserved_superclass(*cls.super)) return;
  raise(errors::kIllegalAccess,
        fmt::format("class {} loaded by {} cannot access {} superclass {}", cls.java_name(),
                    describe_loader(*cls.loader), cls.super->package(), cls.super->java_name()));
}

}  // namespace peep::vm
