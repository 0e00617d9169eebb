// Loading constraints (JVMS 5.3.4): loaders whose classes pass objects to each other must agree on what the names
// in the descriptors mean. Otherwise one class could use an object as a namesake with another layout.
#pragma once

#include <string>
#include <string_view>

#include "vm/runtime/classes/loader.h"

namespace peep::vm {

// Binds the two loaders on every class that the descriptor names. Raises LinkageError if they disagree already.
void constrain_loaders(Loader& one, Loader& other, std::string_view descriptor);
// Whether that call would have anything to do.
bool needs_constraints(const Loader& one, const Loader& other, std::string_view descriptor);

// A method and those that it overrides or implements are called with the same objects.
void constrain_overrides(Class& cls);

// Raises LinkageError if the loader is bound to another class of that name.
void check_constraints(Loader& loader, Class& cls);

// Enters a class that passed the check in the loader's table.
void record_class(Loader& loader, Class& cls);

// Before a loader or a class is freed.
void drop_constraints(bool (*is_dead_loader)(const Loader&), bool (*is_dead_class)(const Class&));

}  // namespace peep::vm
