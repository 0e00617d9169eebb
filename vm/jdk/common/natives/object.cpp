// The natives of Object and String.
#include "vm/host/jni/serve.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/monitors/monitors.h"

namespace peep::vm {
namespace {

Object* class_of(Object* object) { return mirror_of(object->cls()); }
void notify_one(Object* object) { notify(object, false); }
void notify_all(Object* object) { notify(object, true); }

constexpr BuiltinMethod kObjectMethods[] = {
    builtin<class_of>("getClass"), builtin<identity_hash>("hashCode"), builtin<clone>("clone"),
    builtin<notify_one>("notify"), builtin<notify_all>("notifyAll"),
};
const BuiltinClass kObject("java/lang/Object", kObjectMethods);

Object* intern_string(Object* string) {
  events::bulk_work(nullptr, string_length(string));
  return intern(string);
}

constexpr BuiltinMethod kStringMethods[] = {builtin<intern_string>("intern")};
const BuiltinClass kString("java/lang/String", kStringMethods);

}  // namespace

PEEP_EXPORT jobject JVM_InternString(JNIEnv* /*env*/, jstring string) {
  return string == nullptr ? nullptr : serve(intern_string, string);
}

}  // namespace peep::vm
