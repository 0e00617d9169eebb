#include "vm/runtime/library/methods.h"

#include "vm/jdk/common/agent_support.h"
#include "vm/jdk/common/annotations.h"
#include "vm/jdk/common/apart.h"
#include "vm/jdk/common/patterns.h"
#include "vm/jdk/common/release.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

// These do nothing but find, load or link.
const MethodPattern linkage_methods[] = {
    {"java/lang/ClassLoader", "loadClass*"},
    {"java/lang/ClassLoader", "getResource*"},
    {"java/lang/Class", "getResource*"},
    {"java/lang/CompoundEnumeration", "next*"},
    {"java/net/URLClassLoader", "getResource*"},
    {"jdk/internal/loader/BuiltinClassLoader", "findClass*"},
    {"java/util/ServiceLoader$LazyClassPathLookupIterator", "nextProviderClass*"},
    // A method handle gets code of its own after some hundred calls.
    {"java/lang/invoke/MethodHandle", "customize*"},
    {"java/lang/invoke/MethodHandle", "updateForm*"},
    {"java/lang/invoke/LambdaForm", "compileToBytecode*"},
};

const KnownField<int32_t> redefinition_count{"java/lang/Class", "classRedefinedCount"};

const KnownAnnotation hidden_annotation{"Ljdk/internal/vm/annotation/Hidden;"};
const KnownAnnotation inlining_annotation{"Ljdk/internal/vm/annotation/ForceInline;"};

}  // namespace

bool library::is_linkage(const Method& method) {
  if (agent_support::runs_agent(method)) return true;
  if (method.owner->loader->is_boot() && (matches_any(linkage_methods, method) || release->is_linkage(method)))
    return true;
  // Whoever steers threads switches none during linkage, and must still find the races on files and caches.
  return events::steering == nullptr && ApartMethods::contain(method);
}

void library::forget_reflection(const Class& cls) {
  if (Object* mirror = object_at(cls.mirror)) mirror->set(redefinition_count, mirror->get(redefinition_count) + 1);
}

bool library::is_marked_hidden(const Method& method) {
  return hidden_annotation.is_on(method) || (method.is(acc::kNative) && release->is_hidden_native(method));
}

bool library::is_marked_for_inlining(const Method& method) { return inlining_annotation.is_on(method); }

bool library::has_only_sure_casts(const Method& method) {
  return !method.is_rewritten && compiled_lambda_form.is_on(method);
}

}  // namespace peep::vm
