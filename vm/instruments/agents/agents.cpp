#include "vm/instruments/agents/agents.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include "vm/host/jni/environment.h"
#include "vm/host/jni/libraries.h"
#include "vm/host/jni/references.h"
#include "vm/instruments/agents/environment.h"
#include "vm/instruments/agents/transforming.h"
#include "vm/jdk/common/agent_support.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/process/ending.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/threads/linkage.h"

namespace peep::vm {
namespace {

using agent_support::Start;
using jvmti::AgentCode;

std::vector<std::string> started_agents;
std::vector<void (*)(JavaVM*)> farewells;
const Thread* starting_thread = nullptr;  // while it is in an agent's Agent_OnLoad or Agent_OnAttach

// An agent that is attached again has not changed what the program runs with.
void note_agent(const std::string& name) {
  if (std::ranges::count(started_agents, name) == 0) started_agents.push_back(name);
}

bool is_java_agent(const AgentOption& agent) {
  return !agent.is_path && agent.library == agent_support::kInstrumentLibrary;
}

std::string name_of(const AgentOption& agent, Start start) {
  if (is_java_agent(agent)) return agent_support::java_agent_class(agent.arguments.value_or(""), start);
  return agent.is_path ? std::filesystem::path(agent.library).filename().string() : "lib" + agent.library + ".so";
}

// The JDK's libraries come before the system's.
std::string path_of(const AgentOption& agent) {
  if (agent.is_path) return agent.library;
  const std::string file = "lib" + agent.library + ".so", in_jdk = options().java_home + "/lib/" + file;
  std::error_code unreadable;
  return std::filesystem::exists(in_jdk, unreadable) ? in_jdk : file;
}

AgentOutcome start_agent(const AgentOption& agent, Start start) {
  const std::string path = path_of(agent);
  if (std::filesystem::path(path).filename() == fmt::format("lib{}.so", agent_support::kDebuggerLibrary)) {
    return {{}, "Peep does not support debuggers"};
  }
  std::string failure;
  void* library = open_agent_library(path, failure);
  if (library == nullptr) return {{}, failure};
  const char* function_name = start == Start::with_vm ? "Agent_OnLoad" : "Agent_OnAttach";
  const auto function = reinterpret_cast<jint (*)(JavaVM*, char*, void*)>(dlsym(library, function_name));
  if (function == nullptr) return {{}, fmt::format("{} has no {}", path, function_name)};

  const std::string name = name_of(agent, start);
  std::optional<std::string> arguments = agent.arguments;  // which it may write to
  jint code = JNI_ERR;
  starting_thread = current_thread;
  AgentCode(function).run([&] { code = function(java_vm, arguments ? arguments->data() : nullptr, nullptr); });
  starting_thread = nullptr;
  if (code != JNI_OK) return {code, {}};
  note_agent(name);
  if (void* farewell = dlsym(library, "Agent_OnUnload"))
    farewells.push_back(reinterpret_cast<void (*)(JavaVM*)>(farewell));
  return {code, {}};
}

void become_live() {
  jvmti::phase = JVMTI_PHASE_LIVE;
  const size_t count = jvmti::environments().size();  // one that is made meanwhile has missed the event
  if (count != 0) agent_support::load_classes_known_to_vm();
  jvmti::review_class_file_hooks();
  for (size_t i = 0; i < count; ++i) {
    jvmti::Environment& environment = jvmti::environments()[i];
    const jvmtiEventVMInit greet = environment.callbacks.VMInit;
    if (!environment.wants_vm_init || greet == nullptr) continue;
    const LocalScope locals;
    const Linkage linkage;
    jthread thread = to_local(current_thread->java_object());
    AgentCode(greet).run([&] { greet(&environment, jni_environment(), thread); });
  }
}

void offer_interface(int32_t version, void*& interface) {
  if (!jvmti::is_supported_version(version)) return;
  if (jvmti::phase == JVMTI_PHASE_LIVE) agent_support::load_classes_known_to_vm();
  if (starting_thread != current_thread) {
    const std::string launched = agent_support::java_agent_class({}, Start::from_own_jar);
    note_agent(!launched.empty() ? launched : "a native library's use of JVMTI");
  }
  interface = static_cast<jvmtiEnv*>(&jvmti::environments().emplace_back());
}

void unload_agents(Ending& ending) {
  jvmti::phase = JVMTI_PHASE_DEAD;
  if (ending.completeness != Completeness::whole) return;
  for (const auto farewell : std::exchange(farewells, {})) farewell(java_vm);
}

}  // namespace

void start_agents() {
  events::interface_wanted.listen(offer_interface);
  events::library_started.listen(become_live);
  events::vm_ending.listen(unload_agents);
  for (const AgentOption& agent : options().agents) {
    const AgentOutcome outcome = start_agent(agent, Start::with_vm);
    if (outcome.code == JNI_OK) continue;
    const std::string arguments = agent.arguments.value_or("");
    std::string problem = outcome.code ? fmt::format("its Agent_OnLoad returned {}", *outcome.code) : outcome.problem;
    if (outcome.code && is_java_agent(agent)) problem = "it must be a jar whose manifest names a Premain-Class";
    throw std::runtime_error(
        fmt::format("cannot start the agent {}: {}",
                    is_java_agent(agent) ? arguments.substr(0, arguments.find('=')) : agent.library, problem));
  }
}

AgentOutcome attach_agent(const std::string& library, bool is_absolute, const std::string& options) {
  if (!vm::options().dynamic_agents.value_or(true)) {
    return {{}, "Dynamic agent loading is not enabled. Use -XX:+EnableDynamicAgentLoading to launch target VM."};
  }
  const AgentOption agent{library, is_absolute, options};
  const LocalScope locals;
  const Linkage linkage;
  AgentOutcome outcome;
  const bool has_returned = attempt([&] {
    if (is_java_agent(agent)) agent_support::load_instrument_module();
    outcome = start_agent(agent, Start::attached);
  });
  if (has_returned) return outcome;
  Object* failure = take_exception();
  Object* message = failure->get(throwable_message);
  return {{}, failure->cls().java_name() + (message != nullptr ? ": " + string_text(message) : "")};
}

const std::vector<std::string>& agent_names() { return started_agents; }

}  // namespace peep::vm
