#include "vm/runtime/calls/builtin.h"

#include "vm/runtime/calls/native_prefixes.h"
#include "vm/runtime/classes/loader.h"

namespace peep::vm {
namespace {

constinit const BuiltinClass* first_class = nullptr;

Expectation expectation_of(const BuiltinClass& cls, const BuiltinMethod& builtin) {
  return {Expectation::Kind::builtin, cls.name.text,     builtin.name,
          builtin.descriptor,         builtin.signature, cls.name.file};
}

}  // namespace

BuiltinClass::BuiltinClass(ClassName class_name, std::span<const BuiltinMethod> builtins)
    : name(class_name), methods(builtins), next(first_class) {
  first_class = this;
}

Builtin find_builtin(const Method& method) {
  if (!method.owner->loader->is_boot()) return nullptr;
  MemberInfo unwrapped = method;
  unwrapped.name = unwrapped_name(method);
  for (const BuiltinClass* cls = first_class; cls != nullptr; cls = cls->next) {
    if (cls->name.text != method.owner->name) continue;
    for (const BuiltinMethod& builtin : cls->methods) {
      const Expectation expectation = expectation_of(*cls, builtin);
      if (!expectation.selects(unwrapped)) continue;
      require_as_expected(expectation, &unwrapped);
      return builtin.function;
    }
  }
  return nullptr;
}

std::vector<Expectation> builtin_expectations() {
  std::vector<Expectation> expectations;
  for (const BuiltinClass* cls = first_class; cls != nullptr; cls = cls->next) {
    for (const BuiltinMethod& builtin : cls->methods) expectations.push_back(expectation_of(*cls, builtin));
  }
  return expectations;
}

}  // namespace peep::vm
