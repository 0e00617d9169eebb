#include "vm/runtime/calls/native_prefixes.h"

#include "vm/runtime/classes/lookup.h"

namespace peep::vm {

std::string_view unwrapped_name(const Method& method) {
  std::string_view name = method.name;
  for (size_t i = native_prefixes.size(); i-- > 0;) {
    if (name.starts_with(native_prefixes[i])) name.remove_prefix(native_prefixes[i].size());
  }
  const Method* wrapper = name != method.name ? lookup_method(*method.owner, name, method.descriptor) : nullptr;
  return wrapper != nullptr && !wrapper->is(acc::kNative) ? name : method.name;
}

}  // namespace peep::vm
