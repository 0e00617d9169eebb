// The JDK's methods that do nothing but find, load or link.
#include <algorithm>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

struct LinkageMethods {
  std::string_view owner, name_start;
};

constexpr LinkageMethods kLinkageMethods[] = {
    {"java/lang/ClassLoader", "loadClass"},
    {"java/lang/ClassLoader", "getResource"},
    {"java/lang/Class", "getResource"},
    {"java/lang/CompoundEnumeration", "next"},
    {"java/net/URLClassLoader", "getResource"},
    {"jdk/internal/loader/BuiltinClassLoader", "findClass"},
    {"java/util/ServiceLoader$LazyClassPathLookupIterator", "nextProviderClass"},
    // A method handle gets code of its own after some hundred calls.
    {"java/lang/invoke/MethodHandle", "customize"},
    {"java/lang/invoke/MethodHandle", "updateForm"},
    {"java/lang/invoke/LambdaForm", "compileToBytecode"},
};

}  // namespace

bool library::is_linkage(const Method& method) {
  return std::ranges::any_of(kLinkageMethods, [&](const LinkageMethods& methods) {
    return method.owner->name == methods.owner && method.name.starts_with(methods.name_start);
  });
}

}  // namespace peep::vm
