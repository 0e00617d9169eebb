#include "vm/jdk/jdk25/jdk25.h"

#include <stdexcept>

#include "vm/classfile/names.h"
#include "vm/host/jni/serve.h"
#include "vm/jdk/common/natives/class_nesting.h"
#include "vm/jdk/common/natives/scoped_memory.h"
#include "vm/jdk/common/natives/unsupported.h"
#include "vm/jdk/common/patterns.h"
#include "vm/jdk/since21/since21.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/loader.h"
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
const MethodPattern virtual_wakers[] = {{"java/lang/VirtualThread", "*TimeoutExpired"},
                                        {"java/lang/VirtualThread", "unblock"}};
const KnownClass pool_timer_class{"java/util/concurrent/DelayScheduler"};

// It also warns of, or refuses, a module that was not given native access.
const KnownMethod<int64_t(Object* loader, Object* mirror, Object* symbol, Object* method_name)> find_native{
    "java/lang/ClassLoader", "findNative",
    "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)J"};

constexpr std::string_view kNativeAccess = "--illegal-native-access=";
constexpr std::string_view kUnsafeAccess = "--sun-misc-unsafe-memory-access=";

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
                 .dialect = {.old_class_name_may_end_in_slash = false,
                             .checks_every_initializer_name = false,
                             .waives_old_interface_handles = false,
                             .looks_at_special_owner = true,
                             .needs_stack_maps_in_boot_classes = true},
                 .unmounts_with_locks = true}) {}

  bool take_option(std::string_view argument, Options& options) const override {
    const std::string_view value = argument.substr(argument.find('=') + 1);
    if (argument.starts_with(kNativeAccess)) {
      options.properties.emplace_back("jdk.module.illegal.native.access", value);  // the library checks it
    } else if (argument.starts_with(kUnsafeAccess)) {
      if (value != "allow" && value != "warn" && value != "debug" && value != "deny") {
        throw std::runtime_error(std::string(argument) + ": expected allow, warn, debug or deny");
      }
      options.properties.emplace_back("sun.misc.unsafe.memory.access", value);
    } else {
      return Since21::take_option(argument, options);
    }
    return true;
  }

  std::vector<std::span<const IntrinsicMethod>> intrinsics() const override { return {shared_intrinsics()}; }

  void complete_mirror(Object* mirror, Class& cls) const override {
    mirror->set(mirror_modifiers, static_cast<uint16_t>(class_modifiers(cls)));
    mirror->set(mirror_is_primitive, cls.is_primitive());
  }

  bool is_programs_timer(Object* java_thread) const override {
    return pool_timer_class.is(java_thread->cls()) || Since21::is_programs_timer(java_thread);
  }

  bool ends_virtual_wait(const Method& method) const override { return matches_any(virtual_wakers, method); }

  std::string describe_seal_breach(Class& cls, Class& sealed, SealBreach breach) const override {
    return jdk25_describe_seal_breach(cls, sealed, breach);
  }

  Position position_of_frame(Object* frame) const override { return jdk25_position_of_frame(frame); }

  void* find_native_function(const Method& method, const Handle& symbol) const override {
    const Handle mirror(mirror_of(*method.owner));
    const Handle name(new_string(method.name));
    return reinterpret_cast<void*>(call(find_native, Handle(method.owner->loader->object()), mirror, symbol, name));
  }
};

void clear_phantom(Object* reference) { reference->set(reference_referent, nullptr); }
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

// Its method is a builtin.
PEEP_UNSUPPORTED(JVM_SleepNanos)

}  // namespace peep::vm
