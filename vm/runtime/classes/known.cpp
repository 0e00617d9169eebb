#include "vm/runtime/classes/known.h"

#include <fmt/core.h>

#include "vm/runtime/classes/loader.h"
#include "vm/runtime/exceptions/raise.h"

namespace peep::vm {
namespace {

template <class T>
T& require(T* found, std::string_view owner, std::string_view member = {}) {
  if (found == nullptr) fatal(fmt::format("this JDK lacks {} {}; Peep needs OpenJDK 17", dotted(owner), member));
  return *found;
}

}  // namespace

Class& find_known_class(std::string_view name) { return require(find_class(boot_loader(), name), name); }

Field& find_known_field(std::string_view owner, std::string_view name) {
  return require(find_known_class(owner).declared_field(name), owner, name);
}

Method& find_known_method(std::string_view owner, std::string_view name, std::string_view descriptor) {
  return require(find_known_class(owner).declared_method(name, descriptor), owner, name);
}

uint32_t find_known_offset(std::string_view owner, std::string_view name) {
  return find_known_field(owner, name).offset;
}

}  // namespace peep::vm
