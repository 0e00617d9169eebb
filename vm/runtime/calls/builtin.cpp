#include "vm/runtime/calls/builtin.h"

#include "vm/runtime/classes/loader.h"

namespace peep::vm {
namespace {

constinit const BuiltinClass* first_class = nullptr;

}  // namespace

BuiltinClass::BuiltinClass(std::string_view class_name, std::span<const BuiltinMethod> builtins)
    : name(class_name), methods(builtins), next(first_class) {
  first_class = this;
}

Builtin find_builtin(const Method& method) {
  if (!method.owner->loader->is_boot()) return nullptr;
  for (const BuiltinClass* cls = first_class; cls != nullptr; cls = cls->next) {
    if (cls->name != method.owner->name) continue;
    for (const auto& [name, descriptor, function] : cls->methods) {
      if (name == method.name && (descriptor.empty() || descriptor == method.descriptor)) return function;
    }
  }
  return nullptr;
}

}  // namespace peep::vm
