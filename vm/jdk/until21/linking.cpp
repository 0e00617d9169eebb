#include <fmt/core.h>

#include "vm/jdk/common/injected_fields.h"
#include "vm/jdk/until21/until21.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/loader.h"

namespace peep::vm {
namespace {

const KnownMethod<int64_t(Object* loader, Object* symbol)> find_native{"java/lang/ClassLoader", "findNative",
                                                                       "(Ljava/lang/ClassLoader;Ljava/lang/String;)J"};

}  // namespace

const KnownField<Object*> until21::resolved_method_holder{"java/lang/invoke/ResolvedMethodName", "vm.holder",
                                                          kInjected};

std::string until21::describe_seal_breach(const Class& cls, const Class& sealed) {
  const std::string_view verb = sealed.is_interface() ? (cls.is_interface() ? "extend" : "implement") : "inherit from";
  return fmt::format("class {} cannot {} sealed {} {}", cls.java_name(), verb,
                     sealed.is_interface() ? "interface" : "class", sealed.java_name());
}

void* until21::find_native_function(const Method& method, const Handle& symbol) {
  return reinterpret_cast<void*>(call(find_native, Handle(method.owner->loader->object()), symbol));
}

}  // namespace peep::vm
