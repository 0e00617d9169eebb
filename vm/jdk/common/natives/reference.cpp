// The natives of java.lang.ref.
#include <utility>

#include "vm/host/jni/serve.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/references.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

bool refers_to(Object* reference, Object* object) { return reference->get(reference_referent) == object; }

void clear(Object* reference) {
  if (reference->cls().strength == gc::Strength::soft) events::overwriting(reference->get(reference_referent));
  reference->set(reference_referent, nullptr);
}

constexpr BuiltinMethod kReferenceMethods[] = {
    builtin<refers_to>("refersTo0"),
    builtin<clear>("clear0"),
    builtin<await_pending_references>("waitForReferencePendingList"),
};
const BuiltinClass kReference("java/lang/ref/Reference", kReferenceMethods);

}  // namespace

PEEP_EXPORT jboolean JVM_ReferenceRefersTo(JNIEnv* /*env*/, jobject reference, jobject object) {
  return serve(refers_to, reference, object);
}

PEEP_EXPORT jboolean JVM_PhantomReferenceRefersTo(JNIEnv* /*env*/, jobject reference, jobject object) {
  return serve(refers_to, reference, object);
}

PEEP_EXPORT void JVM_ReferenceClear(JNIEnv* /*env*/, jobject reference) { serve(clear, reference); }

PEEP_EXPORT jboolean JVM_HasReferencePendingList(JNIEnv* /*env*/) { return *pending_references() != Ref::null; }

PEEP_EXPORT jobject JVM_GetAndClearReferencePendingList(JNIEnv* /*env*/) {
  return to_local(object_at(std::exchange(*pending_references(), Ref::null)));
}

PEEP_EXPORT void JVM_WaitForReferencePendingList(JNIEnv* /*env*/) {
  await_pending_references();
  give_way();
}

}  // namespace peep::vm
