// The security manager's say in resolution: ClassLoader.checkPackageAccess.
//
// As on HotSpot, a loader asks once for each class and protection domain, and what a domain has reached before a
// manager was installed stays open to it.
#pragma once

#include "vm/runtime/classes/loader.h"
#include "vm/runtime/objects/handle.h"

namespace peep::vm {

// Null for the boot loader's classes, among others. Does not allocate.
Object* protection_domain_of(const Class& cls);

// For a class that `loader` has found on behalf of `user`. Raises what the manager throws.
void check_package_access(Loader& loader, const Class& user, Class& found);
// Whether that call would have anything to do.
bool needs_package_check(const Loader& loader, const Class& user, Class& found);

// The two halves, for a user that is still being defined, and so has no mirror to hold its domain.
void check_package_access(Loader& loader, const Handle& domain, Class& found);
void record_package_access(Loader& loader, const Class& user, Class& found);

// Before the classes that a full collection left unmarked are freed.
void forget_unmarked_users();

}  // namespace peep::vm
