// What System and the JDK's start-up ask of the VM: properties, clocks, copies and hashes.
#include <jni.h>

#include <string>
#include <vector>

#include "vm/host/jni/serve.h"
#include "vm/jdk/common/properties.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/heap/arrays.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

const KnownMethod<Object*(Object* properties, Object* key, Object* value)> set_property{
    "java/util/Properties", "setProperty", "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/Object;"};

void put_property(jobject properties, std::string_view key, std::string_view value) {
  const Handle key_string(new_string(key));
  const Handle value_string(new_string(value));
  call_virtual(set_property, Handle(from_jni(properties)), key_string, value_string);
}

int32_t identity_hash_or_zero(Object* object) { return object != nullptr ? identity_hash(object) : 0; }

constexpr BuiltinMethod kSystemMethods[] = {
    builtin<copy_array>("arraycopy"),
    builtin<identity_hash_or_zero>("identityHashCode"),
    builtin<read_nano_time>("nanoTime"),
};
const BuiltinClass kSystem("java/lang/System", kSystemMethods);

}  // namespace

PEEP_EXPORT jobject JVM_GetProperties(JNIEnv* /*env*/) {
  std::vector<std::string> keys_and_values;
  for (const auto& [key, value] : options().properties) keys_and_values.insert(keys_and_values.end(), {key, value});
  return guarded([&] { return to_local(new_string_array(keys_and_values)); });
}

PEEP_EXPORT jobject JVM_GetVmArguments(JNIEnv* /*env*/) {
  return guarded([] { return to_local(new_string_array(options().arguments)); });
}

PEEP_EXPORT jobject JVM_InitAgentProperties(JNIEnv* /*env*/, jobject properties) {
  return guarded([&] {
    for (const auto& [key, value] : properties::for_agents()) put_property(properties, key, value);
    return properties;
  });
}

PEEP_EXPORT jobject JVM_GetTemporaryDirectory(JNIEnv* /*env*/) {
  return guarded([] { return to_local(new_string("/tmp")); });
}

PEEP_EXPORT jlong JVM_CurrentTimeMillis(JNIEnv* /*env*/, jclass /*cls*/) { return epoch_nanos() / kNanosPerMilli; }

PEEP_EXPORT jlong JVM_NanoTime(JNIEnv* /*env*/, jclass /*cls*/) { return read_nano_time(); }

// Nanoseconds since the given second of the epoch, or -1 if that is too far away.
PEEP_EXPORT jlong JVM_GetNanoTimeAdjustment(JNIEnv* /*env*/, jclass /*cls*/, jlong offset_seconds) {
  constexpr int64_t kReach = int64_t{1} << 32;
  const int64_t now = epoch_nanos();
  const int64_t seconds = now / kNanosPerSecond;
  if (offset_seconds <= seconds - kReach || offset_seconds >= seconds + kReach) return -1;
  return now - offset_seconds * kNanosPerSecond;
}

PEEP_EXPORT void JVM_ArrayCopy(JNIEnv* /*env*/, jclass /*cls*/, jobject source, jint from, jobject target, jint to,
                               jint count) {
  serve(copy_array, source, from, target, to, count);
}

PEEP_EXPORT jint JVM_IHashCode(JNIEnv* /*env*/, jobject object) { return serve(identity_hash_or_zero, object); }

}  // namespace peep::vm
