#include "vm/jdk/jdk25/jdk25.h"

#include "vm/classfile/names.h"
#include "vm/host/jni/serve.h"
#include "vm/jdk/common/natives/class_nesting.h"
#include "vm/jdk/common/natives/scoped_memory.h"
#include "vm/jdk/common/natives/unsupported.h"
#include "vm/jdk/since21/since21.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/package_access.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm {
namespace {

const KnownField<Object*> mirror_domain{names::kClass, "protectionDomain"};
const KnownField<Object*> mirror_signers{names::kClass, "signers"};
const KnownField<uint16_t> mirror_modifiers{names::kClass, "modifiers"};
const KnownField<bool> mirror_is_primitive{names::kClass, "primitive"};
const KnownField<Object*> method_holder{"java/lang/invoke/ResolvedMethodName", "vmholder"};
const KnownClass pool_timer_class{"java/util/concurrent/DelayScheduler"};

// It also warns of, or refuses, a module that was not given native access.
const KnownMethod<int64_t(Object* loader, Object* mirror, Object* symbol, Object* method_name)> find_native{
    "java/lang/ClassLoader", "findNative",
    "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)J"};

// The library checks their values.
constexpr std::pair<std::string_view, std::string_view> kPropertyOptions[] = {
    {"--illegal-native-access=", "jdk.module.illegal.native.access"},
    {"--sun-misc-unsafe-memory-access=", "sun.misc.unsafe.memory.access"},
};

class Jdk25 final : public Since21 {
 public:
  Jdk25()
      : Since21({.feature = 25,
                 .jni_version = 0x180000,
                 .management_version = 0x20040000,
                 .thread_fields = thread_fields,
                 .protection_domain = mirror_domain,
                 .signers = mirror_signers,
                 .resolved_method_holder = method_holder,
                 .unmounts_with_locks = true}) {}

  bool take_option(std::string_view argument, Options& options) const override {
    for (const auto& [prefix, property] : kPropertyOptions) {
      if (!argument.starts_with(prefix)) continue;
      options.properties.emplace_back(property, argument.substr(prefix.size()));
      return true;
    }
    return Since21::take_option(argument, options);
  }

  std::vector<std::span<const IntrinsicMethod>> intrinsics() const override { return {shared_intrinsics()}; }

  void complete_mirror(Object* mirror, Class& cls) const override {
    mirror->set(mirror_modifiers, static_cast<uint16_t>(class_modifiers(cls)));
    mirror->set(mirror_is_primitive, cls.is_primitive());
    if (cls.is_array()) mirror->set(mirror_domain, protection_domain_of(*cls.component));
  }

  bool is_programs_timer(Object* java_thread) const override {
    return pool_timer_class.is(java_thread->cls()) || Since21::is_programs_timer(java_thread);
  }

  Position position_of_frame(Object* frame) const override { return jdk25_position_of_frame(frame); }

  void* find_native_function(const Method& method, const Handle& symbol) const override {
    const Handle mirror(mirror_of(*method.owner));
    const Handle name(new_string(method.name));
    return reinterpret_cast<void*>(call(find_native, Handle(method.owner->loader->object()), mirror, symbol, name));
  }
};

void clear_phantom(Object* reference) { reference->set(reference_referent, nullptr); }
Object* referent_of(Object* reference) { return reference->get(reference_referent); }
Object* no_processor_features() { return new_string(""); }

constexpr BuiltinMethod kThreadMethods[] = {builtin<sleep_nanos>("sleepNanos0")};
constexpr BuiltinMethod kPhantomMethods[] = {builtin<clear_phantom>("clear0")};
constexpr BuiltinMethod kVectorMethods[] = {builtin<no_processor_features>("getCPUFeatures")};
constexpr BuiltinMethod kScopeMethods[] = {builtin<await_scoped_accesses>(
    "closeScope0",
    "(Ljdk/internal/foreign/MemorySessionImpl;Ljdk/internal/misc/ScopedMemoryAccess$ScopedAccessError;)V")};

const BuiltinClass thread_builtins("java/lang/Thread", kThreadMethods);
const BuiltinClass phantom_builtins("java/lang/ref/PhantomReference", kPhantomMethods);
const BuiltinClass vector_builtins("jdk/internal/vm/vector/VectorSupport", kVectorMethods);
const BuiltinClass scope_builtins(kScopedMemoryAccess, kScopeMethods);

}  // namespace

const Release& jdk25() {
  static const Jdk25 instance;
  return instance;
}

// Update 25.0.5 imports these two, and 25.0.3 does not. Peep never records an AOT cache.
PEEP_EXPORT jobject JVM_ReferenceGet(JNIEnv* /*env*/, jobject reference) { return serve(referent_of, reference); }
PEEP_EXPORT jboolean JVM_AOTEndRecording() { return JNI_FALSE; }

// Its method is a builtin.
PEEP_UNSUPPORTED(JVM_SleepNanos)

}  // namespace peep::vm
