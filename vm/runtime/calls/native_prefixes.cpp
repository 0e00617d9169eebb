#include "vm/runtime/calls/native_prefixes.h"

#include "vm/runtime/classes/lookup.h"

namespace peep::vm {

std::string_view unwrapped_name(const Method& method) {
  std::string_view name = method.name;
  for (auto prefix = native_prefixes.rbegin(); prefix != native_prefixes.rend(); ++prefix) {
    if (name.starts_with(*prefix)) name.remove_prefix(prefix->size());
  }
  const Method* wrapper = name != method.name ? lookup_method(*method.owner, name, method.descriptor) : nullptr;
  return wrapper != nullptr && !wrapper->is(acc::kNative) ? name : method.name;
}

}  // namespace peep::vm
