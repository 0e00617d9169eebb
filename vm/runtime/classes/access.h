// Access control (JVMS 5.4.4).
#pragma once

#include "vm/runtime/classes/class.h"

namespace peep::vm {

inline bool in_same_package(const Class& one, const Class& other) {
  return one.loader == other.loader && one.package() == other.package();
}

// Can load the host. A class whose claim fails is its own host.
Class& nest_host_of(Class& cls);

bool can_access(Class& from, Class& target);
// `named` is the class through which the member was referred to. Can load nest hosts.
bool can_access(Class& from, Class& named, Class& owner, uint16_t member_flags);

// Raises IllegalAccessError.
void check_access(Class& from, Class& target);

// For messages: the modules and loaders that the two classes are in.
std::string describe_places(Class& one, Class& other);

}  // namespace peep::vm
