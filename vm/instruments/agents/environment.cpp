#include "vm/instruments/agents/environment.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "vm/host/io/foreign_code.h"
#include "vm/host/jni/libraries.h"
#include "vm/host/jni/references.h"
#include "vm/instruments/agents/transforming.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/runtime/library.h"

namespace peep::vm::jvmti {
namespace {

jint newest_version() {
  return JVMTI_VERSION_INTERFACE_JVMTI | library::feature_release() << JVMTI_VERSION_SHIFT_MAJOR;
}

jvmtiError allocate(jvmtiEnv* /*env*/, jlong size, unsigned char** memory) {
  if (memory == nullptr) return JVMTI_ERROR_NULL_POINTER;
  if (size < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  *memory = size != 0 ? static_cast<unsigned char*>(std::malloc(size)) : nullptr;
  return *memory != nullptr || size == 0 ? JVMTI_ERROR_NONE : JVMTI_ERROR_OUT_OF_MEMORY;
}

jvmtiError deallocate(jvmtiEnv* /*env*/, unsigned char* memory) {
  std::free(memory);
  return JVMTI_ERROR_NONE;
}

jvmtiError dispose(jvmtiEnv* env) {
  std::destroy_at(&Environment::of(env));
  std::construct_at(&Environment::of(env));
  review_class_file_hooks();
  review_native_prefixes();
  return JVMTI_ERROR_NONE;
}

// Null stands for the running thread.
template <class Use>
jvmtiError with_serial_of(jthread thread, Use use) {
  if (phase != JVMTI_PHASE_LIVE) return JVMTI_ERROR_WRONG_PHASE;
  if (thread != nullptr && !is_instance(from_jni(thread), *thread_class)) return JVMTI_ERROR_INVALID_THREAD;
  const Actor* actor = thread != nullptr ? actor_of(from_jni(thread)) : &current_actor();
  return actor != nullptr ? use(actor->serial) : JVMTI_ERROR_THREAD_NOT_ALIVE;
}

jvmtiError set_thread_storage(jvmtiEnv* env, jthread thread, const void* data) {
  return with_serial_of(thread, [&](uint64_t serial) {
    Environment::of(env).thread_storage.erase(serial);
    if (data != nullptr) Environment::of(env).thread_storage[serial] = data;
    return JVMTI_ERROR_NONE;
  });
}

jvmtiError get_thread_storage(jvmtiEnv* env, jthread thread, void** data) {
  return with_serial_of(thread, [&](uint64_t serial) {
    const auto& storage = Environment::of(env).thread_storage;
    return give(data, storage.contains(serial) ? const_cast<void*>(storage.at(serial)) : nullptr);
  });
}

// The agent may have been built with a longer or a shorter list.
jvmtiError set_callbacks(jvmtiEnv* env, const jvmtiEventCallbacks* callbacks, jint size) {
  if (size < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  Environment& environment = Environment::of(env);
  environment.callbacks = {};
  if (callbacks != nullptr) std::memcpy(&environment.callbacks, callbacks, std::min<size_t>(size, sizeof *callbacks));
  environment.class_file_hook = AgentCode(environment.callbacks.ClassFileLoadHook);
  review_class_file_hooks();
  return JVMTI_ERROR_NONE;
}

// NOLINTNEXTLINE(cert-dcl50-cpp): JVMTI declares it so
jvmtiError set_event_mode(jvmtiEnv* env, jvmtiEventMode mode, jvmtiEvent event, jthread thread, ...) {
  if (mode != JVMTI_ENABLE && mode != JVMTI_DISABLE) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  const bool is_wanted = mode == JVMTI_ENABLE;
  if (thread == nullptr && event == JVMTI_EVENT_VM_INIT) {
    Environment::of(env).wants_vm_init = is_wanted;
  } else if (thread == nullptr && event == JVMTI_EVENT_CLASS_FILE_LOAD_HOOK) {
    Environment::of(env).wants_class_files = is_wanted;
    review_class_file_hooks();
  } else if (is_wanted) {
    return refuse_event(event, thread != nullptr);
  }
  return JVMTI_ERROR_NONE;
}

Table make_table() {
  Table table{};
  add_refusals(table);
  add_capability_functions(table);
  add_class_functions(table);
  add_transforming_functions(table);
  table.GetVersionNumber = [](jvmtiEnv* /*env*/, jint* version) { return give(version, newest_version()); };
  table.GetPhase = [](jvmtiEnv* /*env*/, jvmtiPhase* result) { return give(result, phase); };
  table.Allocate = allocate;
  table.Deallocate = deallocate;
  table.DisposeEnvironment = dispose;
  table.SetEnvironmentLocalStorage = [](jvmtiEnv* env, const void* data) {
    return give(&Environment::of(env).storage, data);
  };
  table.GetEnvironmentLocalStorage = [](jvmtiEnv* env, void** data) {
    return give(data, const_cast<void*>(Environment::of(env).storage));
  };
  table.SetThreadLocalStorage = set_thread_storage;
  table.GetThreadLocalStorage = get_thread_storage;
  table.SetEventCallbacks = set_callbacks;
  table.SetEventNotificationMode = set_event_mode;
  return table;
}

}  // namespace

bool AgentCode::is_foreign(const void* function) { return is_foreign_function(function); }

void AgentCode::run(const std::function<void()>& call) const {
  is_foreign_ ? run_foreign_code(call) : call();
  take_exception();
}

Environment::Environment() : jvmtiEnv{} {
  static const Table table = make_table();
  functions = &table;
  std::memset(&capabilities, 0, sizeof capabilities);
}

std::deque<Environment>& environments() {
  static auto& all = *new std::deque<Environment>;
  return all;
}

bool is_supported_version(jint version) {
  return (version & JVMTI_VERSION_MASK_INTERFACE_TYPE) == JVMTI_VERSION_INTERFACE_JVMTI &&
         (version & JVMTI_VERSION_MASK_MAJOR) <= (newest_version() & JVMTI_VERSION_MASK_MAJOR);
}

}  // namespace peep::vm::jvmti
