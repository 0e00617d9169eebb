// Which classes are spared which checks. docs/verification.md lists every case.
//
// An exemption rests on a class's loader, or on its bytes being the JDK's. It never rests on a name or a code source
// alone, for those are the program's to choose.
#pragma once

#include <optional>

#include "vm/classfile/strictness.h"
#include "vm/runtime/classes/loader.h"

namespace peep::vm {

struct Checks {
  // None for a class that the JDK itself made. Its supertypes and final methods are then taken on trust too.
  std::optional<Strictness> format;
  bool verifies = false;
};

Checks checks_for(const Loader& loader, bool is_from_image, bool is_hidden);

// Whether the class comes from the JDK's own compiler or generators, and no flag has put that in doubt.
bool is_trusted_code(const Class& cls);

// Reflection's generated accessors are exempt from verification and access checks. This raises IllegalAccessError
// unless the class's loader may make it one of those.
void check_accessor_superclass(const Class& cls);

}  // namespace peep::vm
