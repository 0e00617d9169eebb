// A thread's object has its bindings, and its carrier a cache of their values. When the stack overflows, the library
// may fail to restore them. So the VM clears both, and finds the bindings among the frames when they are next wanted.
#include "vm/jdk/common/natives/unsupported.h"
#include "vm/jdk/common/patterns.h"
#include "vm/jdk/since21/since21.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/classes/loader.h"

namespace peep::vm {
namespace {

const KnownField<Object*> thread_bindings{"java/lang/Thread", "scopedValueBindings"};

// Each has the bindings as its first argument, and keeps them live.
const MethodPattern binding_methods[] = {{"java/lang/Thread", "runWith"}, {"java/lang/ScopedValue$Carrier", "runWith"}};

bool binds_values(const Method& method) { return matches_any(binding_methods, method); }

Object* find_bindings() {
  const FrameRange frames = frames_of(current_actor());
  for (Frame frame = frames.top; frame.fp != frames.floor; frame = frame.caller()) {
    if (frame.method() == nullptr || !binds_values(*frame.method())) continue;
    Object* bindings = nullptr;
    for_each_root_of(frame, [&](const Ref* slot) {
      if (slot == frame.fp[1].ref_address()) bindings = object_at(*slot);
    });
    if (bindings != nullptr) return bindings;
  }
  return nullptr;
}

Ref cached_values() { return current_thread->scoped_value_cache; }
void cache_values(Ref cache) { current_thread->scoped_value_cache = cache; }

constexpr BuiltinMethod kScopedValueMethods[] = {
    builtin<find_bindings>("findScopedValueBindings"),
    builtin<cached_values>("scopedValueCache"),
    builtin<cache_values>("setScopedValueCache"),
    builtin<do_nothing>("ensureMaterializedForStackWalk"),
};
const BuiltinClass scoped_value_builtins("java/lang/Thread", kScopedValueMethods);

}  // namespace

bool Since21::must_keep_frame(const Method& method) const { return binds_values(method); }

void Since21::note_stack_overflow() const {
  cache_values(Ref::null);
  if (Object* java_thread = object_at(current_thread->current_object)) java_thread->set(thread_bindings, nullptr);
}

// Their methods are builtins.
PEEP_UNSUPPORTED(JVM_FindScopedValueBindings)
PEEP_UNSUPPORTED(JVM_ScopedValueCache)
PEEP_UNSUPPORTED(JVM_SetScopedValueCache)
PEEP_UNSUPPORTED(JVM_EnsureMaterializedForStackWalk_func)

}  // namespace peep::vm
