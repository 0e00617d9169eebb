// Calls into the class library whose arguments are different in later releases.
#include "vm/runtime/calls/call.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

const KnownMethod<Object*(Object* caller, int32_t index, Object* method, Object* name, Object* type, Object* arguments)>
    link_constant{"java/lang/invoke/MethodHandleNatives", "linkDynamicConstant",
                  "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)"
                  "Ljava/lang/Object;"};
const KnownMethod<Object*(Object* caller, int32_t index, Object* method, Object* name, Object* type, Object* arguments,
                          Object* appendix)>
    link_site{"java/lang/invoke/MethodHandleNatives", "linkCallSite",
              "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;"
              "[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;"};

const KnownMethod<int64_t(Object* loader, Object* symbol)> find_native{"java/lang/ClassLoader", "findNative",
                                                                       "(Ljava/lang/ClassLoader;Ljava/lang/String;)J"};

const KnownConstructor<int64_t, int32_t> direct_buffer_constructor{"java/nio/DirectByteBuffer", "(JI)V"};

}  // namespace

Object* library::dynamic_constant(const BootstrapCall& bootstrap) {
  const auto& [caller, index, method, name, type, arguments] = bootstrap;
  return call(link_constant, caller, index, method, name, type, arguments);
}

Object* library::call_site_adapter(const BootstrapCall& bootstrap, const Handle& appendix) {
  const auto& [caller, index, method, name, type, arguments] = bootstrap;
  return call(link_site, caller, index, method, name, type, arguments, appendix);
}

void* library::find_native_function(const Handle& loader, const Handle& symbol) {
  return reinterpret_cast<void*>(call(find_native, loader, symbol));
}

Object* library::new_direct_buffer(void* address, int64_t capacity) {
  return construct(direct_buffer_constructor, reinterpret_cast<int64_t>(address), static_cast<int32_t>(capacity));
}

}  // namespace peep::vm
