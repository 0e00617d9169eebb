// The fields of a class, and the references in an object.
#pragma once

#include <vector>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/heap/java_model.h"

namespace peep::vm {

// Inherited ones included, by offset.
std::vector<const Field*> instance_fields(const Class& cls);

// Visits what the object holds strongly or softly.
template <class Visit>
void for_each_held(Ref object, Visit visit) {
  const Ref* weak = JavaModel::strength_of(object) > gc::Strength::soft ? JavaModel::referent_slot(object) : nullptr;
  JavaModel::for_each_slot(object, [&](const Ref* slot) {
    if (slot != weak && *slot != Ref::null) visit(*slot);
  });
}

}  // namespace peep::vm
