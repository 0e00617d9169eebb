#include "vm/runtime/classes/access.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/runtime/classes/exemptions.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/modules.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

Class& find_nest_host(Class& cls) {
  const std::shared_ptr version = cls.version;
  const std::optional<Bytes> claim = version->file.attribute("NestHost");
  if (!claim || cls.is_hidden) return cls;
  Class* host = nullptr;
  if (!attempt([&] { host = &resolve_class(*version, read_u2(claim->data())); })) {
    Object* failure = take_exception();
    if (is_instance(failure, *errors::kVirtualMachine)) pass_on(failure);
    return cls;
  }
  const auto names_it = [&](uint16_t index) { return host->pool().class_name(index) == cls.name; };
  const bool is_member = in_same_package(cls, *host) &&
                         std::ranges::any_of(host->file().index_list(host->file().attributes, "NestMembers"), names_it);
  return is_member ? *host : cls;
}

}  // namespace

Class& nest_host_of(Class& cls) {
  if (cls.nest_host == nullptr) cls.nest_host = &find_nest_host(cls);
  return *cls.nest_host;
}

bool can_access(Class& from, Class& target) {
  Class& element = target.element();
  if (element.is_primitive() || in_same_package(from, element) || library::is_accessor(from)) return true;
  return element.is(acc::kPublic) && module_access_problem(from, element).empty();
}

bool can_access(Class& from, Class& named, Class& owner, uint16_t member_flags) {
  if ((member_flags & acc::kPublic) != 0 || &from == &owner || library::is_accessor(from)) return true;
  if ((member_flags & acc::kPrivate) != 0) return &nest_host_of(from) == &nest_host_of(owner);
  if (in_same_package(from, owner)) return true;
  // An interface is a subtype of Object, but no subclass.
  if ((member_flags & acc::kProtected) == 0 || from.is_interface() || !from.is_subtype_of(owner)) return false;
  return (member_flags & acc::kStatic) != 0 || named.is_subtype_of(from) || from.is_subtype_of(named);
}

void check_access(Class& from, Class& target) {
  if (can_access(from, target)) return;
  Class& element = target.element();
  if (element.is(acc::kPublic)) raise(errors::kIllegalAccess, module_access_problem(from, element));
  raise(errors::kIllegalAccess, fmt::format("failed to access class {} from class {} ({})", element.java_name(),
                                            from.java_name(), describe_places(element, from)));
}

std::string describe_places(Class& one, Class& other) {
  if (in_same_module(one, other)) {
    return fmt::format("{} and {} are in {}", one.java_name(), other.java_name(), describe_module(one));
  }
  return fmt::format("{} is in {}; {} is in {}", one.java_name(), describe_module(one), other.java_name(),
                     describe_module(other));
}

}  // namespace peep::vm
