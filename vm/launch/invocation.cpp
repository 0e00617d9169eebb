// The invocation interface: how the launcher creates and ends the VM.
#include <fmt/core.h>
#include <unistd.h>

#include <span>

#include "stats/plumbing/descriptor.h"
#include "vm/host/io/crash.h"
#include "vm/host/io/signals.h"
#include "vm/host/jni/boundary.h"
#include "vm/host/jni/environment.h"
#include "vm/host/waiting/watchdog.h"
#include "vm/launch/boot.h"
#include "vm/launch/c_heap.h"
#include "vm/launch/small_blocks.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/process/spare_descriptors.h"
#include "vm/runtime/process/vm_process.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm {
namespace {

constexpr jint kLauncherStackBytes = 8 << 20;

// How the arguments of JNI 1.1 begin. The launcher still asks for the default stack size through them.
struct OldInitArgs {
  jint version;
  char** properties;
  jint check_source;
  jint native_stack_size;
  jint java_stack_size;
};

enum class Life : uint8_t { unborn, running, ended };
Life life = Life::unborn;

bool is_on_vm_thread() { return life == Life::running && gettid() == vm_thread_id; }

bool has_java_frames() { return CallStack(current_thread->stack) != CallStack::end(); }

jint attach(JavaVM* /*vm*/, void** env, void* /*arguments*/) {
  *env = is_on_vm_thread() ? jni_environment() : nullptr;
  if (*env != nullptr) return JNI_OK;
  fmt::print(stderr, "peep: AttachCurrentThread is not supported: all Java threads share one OS thread\n");
  return JNI_ERR;
}

jint detach(JavaVM* /*vm*/) {
  if (!is_on_vm_thread()) return JNI_OK;
  if (has_java_frames()) return JNI_ERR;
  return attempt(detach_thread) ? JNI_OK : JNI_ERR;
}

jint get_env(JavaVM* /*vm*/, void** env, jint version) {
  *env = nullptr;
  if (!is_on_vm_thread()) return JNI_EDETACHED;
  if (is_supported_jni_version(version)) *env = jni_environment();
  if (*env == nullptr) events::interface_wanted(version, *env);
  return *env != nullptr ? JNI_OK : JNI_EVERSION;
}

jint destroy(JavaVM* /*vm*/) {
  if (!is_on_vm_thread() || has_java_frames()) return JNI_ERR;
  const bool is_clean = attempt(shut_down);
  life = Life::ended;
  return is_clean ? JNI_OK : JNI_ERR;
}

constexpr JNIInvokeInterface_ kInvocationTable{
    .reserved0 = nullptr,
    .reserved1 = nullptr,
    .reserved2 = nullptr,
    .DestroyJavaVM = destroy,
    .AttachCurrentThread = attach,
    .DetachCurrentThread = detach,
    .GetEnv = get_env,
    .AttachCurrentThreadAsDaemon = attach,
};
JavaVM the_vm{&kInvocationTable};

bool has_modern_arguments(jint version) { return version != JNI_VERSION_1_1 && is_supported_jni_version(version); }

jint create(const JavaVMInitArgs& init) {
  if (!has_modern_arguments(init.version)) return JNI_EVERSION;
  if (life != Life::unborn) return life == Life::running ? JNI_EEXIST : JNI_ERR;
  life = Life::running;
  java_vm = &the_vm;
  adopt_os_thread();
  guard_native_memory();
  keep_small_blocks();
  stats::fill_standard_descriptors();
  set_descriptors_aside();

  std::vector<std::string> arguments;
  for (const JavaVMOption& option : std::span(init.options, init.nOptions)) arguments.emplace_back(option.optionString);
  report_crashes();
  watchdog::start();
  survive_broken_pipes();
  if (boot(arguments) && attempt(start_signal_dispatcher)) return JNI_OK;
  life = Life::ended;
  return JNI_ERR;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): jni.h has its own names
PEEP_EXPORT jint JNI_GetDefaultJavaVMInitArgs(void* arguments) {
  const jint version = *static_cast<jint*>(arguments);
  // The VM's thread is about to be made.
  grow_c_heap_in_large_steps();
  hold_early_signals();
  if (version == JNI_VERSION_1_1) static_cast<OldInitArgs*>(arguments)->java_stack_size = kLauncherStackBytes;
  return has_modern_arguments(version) ? JNI_OK : JNI_ERR;
}

PEEP_EXPORT jint JNI_CreateJavaVM(JavaVM** vm, void** env, void* arguments) {
  const jint status = create(*static_cast<JavaVMInitArgs*>(arguments));
  *vm = status == JNI_OK ? java_vm : nullptr;
  *env = status == JNI_OK ? jni_environment() : nullptr;
  return status;
}

PEEP_EXPORT jint JNI_GetCreatedJavaVMs(JavaVM** vms, jsize capacity, jsize* count) {
  if (life == Life::running && capacity > 0) *vms = java_vm;
  if (count != nullptr) *count = life == Life::running ? 1 : 0;
  return JNI_OK;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace peep::vm
