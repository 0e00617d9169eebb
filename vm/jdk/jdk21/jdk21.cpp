#include "vm/jdk/jdk21/jdk21.h"

#include "vm/jdk/common/natives/scoped_memory.h"
#include "vm/jdk/common/natives/unsupported.h"
#include "vm/jdk/since21/since21.h"
#include "vm/jdk/until21/until21.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm {
namespace {

class Jdk21 final : public until21::Mixin<Since21> {
 public:
  Jdk21()
      : Mixin({.feature = 21,
               .jni_version = 0x150000,
               .management_version = 0x20040000,
               .thread_fields = thread_fields,
               .protection_domain = until21::protection_domain,
               .signers = until21::signers,
               .resolved_method_holder = until21::resolved_method_holder,
               .dialect = {.old_class_name_may_end_in_slash = false, .checks_every_initializer_name = false}}) {}

  std::vector<const Expectation*> injected_fields() const override {
    std::vector<const Expectation*> fields = Since21::injected_fields();
    fields.insert(fields.end(), {&facts.protection_domain, &facts.signers, &facts.resolved_method_holder});
    return fields;
  }
  std::vector<std::span<const IntrinsicMethod>> intrinsics() const override {
    return {shared_intrinsics(), until21::intrinsics()};
  }
  bool must_keep_frame(const Method& method) const override {
    return Since21::must_keep_frame(method) || until21::is_privileged_call(method);
  }
};

constexpr BuiltinMethod kThreadMethods[] = {builtin<sleep_nanos>("sleep0")};
constexpr BuiltinMethod kVirtualThreadMethods[] = {builtin<do_nothing>("notifyJvmtiHideFrames")};
constexpr BuiltinMethod kScopeMethods[] = {
    builtin<close_scope>("closeScope0", "(Ljdk/internal/foreign/MemorySessionImpl;)Z")};

const BuiltinClass thread_builtins("java/lang/Thread", kThreadMethods);
const BuiltinClass virtual_thread_builtins("java/lang/VirtualThread", kVirtualThreadMethods);
const BuiltinClass scope_builtins(kScopedMemoryAccess, kScopeMethods);

}  // namespace

const Release& jdk21() {
  static const Jdk21 instance;
  return instance;
}

// Its method is a builtin.
PEEP_UNSUPPORTED(JVM_VirtualThreadHideFrames)

}  // namespace peep::vm
