// Following references from object to object, within one part of a program.
#pragma once

#include <functional>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// Null is left out.
void for_each_referent(Object* object, const std::function<void(Object*)>& visit);

// A class, a loader or a thread.
bool leads_everywhere(Object* object);

// Visits what JLS 17.5 shows to any thread that sees the object: all that its final fields lead to.
void for_each_behind_finals(Object* object, const std::function<void(Object*)>& visit);

}  // namespace peep::vm
