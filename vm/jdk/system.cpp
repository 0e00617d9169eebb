// What System, Object and String ask of the VM through libjava: properties, clocks, copies and hashes.
#include <jni.h>

#include <string>
#include <vector>

#include "vm/boot/options.h"
#include "vm/calls/call.h"
#include "vm/heap/arrays.h"
#include "vm/heap/heap.h"
#include "vm/heap/strings.h"
#include "vm/jni/boundary.h"
#include "vm/jni/references.h"
#include "vm/threads/environment.h"

namespace peep::vm {
namespace {

constinit KnownMethod set_property{"java/util/Properties", "setProperty"};

void put_property(jobject properties, std::string_view key, std::string_view value) {
  const Handle key_string(new_string(key));
  const Handle value_string(new_string(value));
  call_virtual(*set_property, Handle(from_jni(properties)), key_string, value_string);
}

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
  std::string command;
  for (const auto& [key, value] : options().properties) {
    if (key == "sun.java.command") command = value;
  }
  std::string arguments;
  for (const std::string& argument : options().arguments) arguments += (arguments.empty() ? "" : " ") + argument;
  return guarded([&] {
    put_property(properties, "sun.java.command", command);
    put_property(properties, "sun.jvm.flags", "");
    put_property(properties, "sun.jvm.args", arguments);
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
  guarded([&] { copy_array(from_jni(source), from, from_jni(target), to, count); });
}

PEEP_EXPORT jint JVM_IHashCode(JNIEnv* /*env*/, jobject reference) {
  Object* object = from_jni(reference);
  return object == nullptr ? 0 : identity_hash(object);
}

PEEP_EXPORT jobject JVM_InternString(JNIEnv* /*env*/, jstring string) {
  return guarded([&] { return string == nullptr ? nullptr : to_local(intern(from_jni(string))); });
}

}  // namespace peep::vm
