#include "vm/runtime/threads/linkage.h"

#include <algorithm>

#include "vm/instruments/profiles/profiling.h"
#include "vm/instruments/profiles/regions.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm {
namespace {

struct LinkingMethods {
  std::string_view owner, name_start;
};

constexpr LinkingMethods kLinkingMethods[] = {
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

void begin_linking() {
  if (profiling.open_regions != 0) settle_regions();
  Thread& thread = *current_thread;
  thread.linking_frames.push_back(thread.fp != nullptr ? thread.fp - thread.stack.get() : 0);
}

void end_linking() {
  if (profiling.open_regions != 0) settle_regions();
  current_thread->linking_frames.pop_back();
}

bool is_linking_method(const Method& method) {
  return std::ranges::any_of(kLinkingMethods, [&](const LinkingMethods& methods) {
    return method.owner->name == methods.owner && method.name.starts_with(methods.name_start);
  });
}

}  // namespace peep::vm
