// The part of JVMTI that java.lang.instrument needs. Each agent has one environment or more.
#pragma once

#include <jvmti.h>

#include <deque>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "vm/host/jni/boundary.h"

namespace peep::vm::jvmti {

using Table = jvmtiInterface_1_;

inline jvmtiPhase phase = JVMTI_PHASE_ONLOAD;

// A function of an agent's, and how it must be called.
class AgentCode {
 public:
  AgentCode() = default;
  template <class Function>
  explicit AgentCode(Function* function) : is_foreign_(is_foreign(reinterpret_cast<const void*>(function))) {}

  // An exception that the agent leaves pending is dropped, as JVMTI has it.
  void run(const std::function<void()>& call) const;

 private:
  static bool is_foreign(const void* function);

  bool is_foreign_ = false;
};

struct Environment : jvmtiEnv {
  Environment();

  static Environment& of(jvmtiEnv* env) { return *static_cast<Environment*>(env); }

  jvmtiCapabilities capabilities{};
  jvmtiEventCallbacks callbacks{};
  AgentCode class_file_hook;
  bool wants_vm_init = false;
  bool wants_class_files = false;
  std::vector<std::string> native_prefixes;

  const void* storage = nullptr;
  std::unordered_map<uint64_t, const void*> thread_storage;  // by serial, and never null
};

// In the order of their making. One that is disposed of stays, and wants nothing.
std::deque<Environment>& environments();

bool is_supported_version(jint version);

// Each has a file. The first fills every slot, most with a refusal.
void add_refusals(Table& table);
void add_capability_functions(Table& table);
void add_class_functions(Table& table);
void add_transforming_functions(Table& table);

// Says on standard error, once, that Peep lacks this.
void report_lack(const std::string& what);
jvmtiError refuse_event(jvmtiEvent event, bool is_for_one_thread);

template <class T, class Value>
jvmtiError give(T* result, Value value) {
  if (result == nullptr) return JVMTI_ERROR_NULL_POINTER;
  *result = value;
  return JVMTI_ERROR_NONE;
}

// For a function that may raise, and needs the class library.
template <class Body>
jvmtiError when_live(Body body) {
  if (phase != JVMTI_PHASE_LIVE) return JVMTI_ERROR_WRONG_PHASE;
  const ExceptionAside earlier;
  jvmtiError error = JVMTI_ERROR_NONE;
  if (attempt([&] { error = body(); })) return error;
  return is_instance(take_exception(), *errors::kOutOfMemory) ? JVMTI_ERROR_OUT_OF_MEMORY : JVMTI_ERROR_INTERNAL;
}

}  // namespace peep::vm::jvmti
