#include "vm/runtime/classes/package_access.h"

#include <algorithm>

#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/classes/registry.h"
#include "vm/runtime/library.h"
#include "vm/runtime/objects/handle.h"
#include "vm/runtime/threads/linkage.h"

namespace peep::vm {
namespace {

// The newest come first, since a class is mostly wanted by the domain that is being loaded.
bool is_admitted(const Loader& loader, const Object* domain, Class& found) {
  if (domain == nullptr || loader.is_boot() || found.element().is_primitive()) return true;
  const auto users = loader.admitted.find(&found.element());
  return users != loader.admitted.end() &&
         std::any_of(users->second.rbegin(), users->second.rend(),
                     [&](const Class* user) { return protection_domain_of(*user) == domain; });
}

}  // namespace

Object* protection_domain_of(const Class& cls) {
  return cls.mirror == Ref::null ? nullptr : object_at(cls.mirror)->get(library::mirror_protection_domain());
}

bool needs_package_check(const Loader& loader, const Class& user, Class& found) {
  return !is_admitted(loader, protection_domain_of(user), found);
}

void check_package_access(Loader& loader, const Handle& domain, Class& found) {
  if (is_admitted(loader, domain, found) || !library::has_security_manager()) return;
  const Linkage linkage;
  const Handle object(loader.object());
  library::ask_security_manager(object, found.element(), domain);
}

void record_package_access(Loader& loader, const Class& user, Class& found) {
  if (needs_package_check(loader, user, found)) loader.admitted[&found.element()].push_back(&user);
}

void check_package_access(Loader& loader, const Class& user, Class& found) {
  if (!needs_package_check(loader, user, found)) return;
  check_package_access(loader, Handle(protection_domain_of(user)), found);
  record_package_access(loader, user, found);
}

void forget_unmarked_users() {
  for (const auto& loader : loaders()) {
    for (auto& [cls, users] : loader->admitted)
      std::erase_if(users, [](const Class* user) { return !user->is_marked; });
  }
}

}  // namespace peep::vm
