#include "vm/instruments/agents/agents.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include "stats/plumbing/split_mix.h"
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

std::vector<StartedAgent> started;
std::vector<void (*)(JavaVM*)> farewells;
const Thread* starting_thread = nullptr;  // while it is in an agent's Agent_OnLoad or Agent_OnAttach

// An agent that is attached again has not changed what the program runs with.
void note_agent(const StartedAgent& agent) {
  if (std::ranges::count(started, agent) == 0) started.push_back(agent);
}

bool is_java_agent(const AgentOption& agent) {
  return !agent.is_path && agent.library == agent_support::kInstrumentLibrary;
}

// A Java agent's arguments are its jar, and perhaps = and its own options.
std::string jar_of(const AgentOption& agent) {
  const std::string arguments = agent.arguments.value_or("");
  return arguments.substr(0, arguments.find('='));
}

std::string digest_of(std::string_view text) {
  uint64_t hash = 0;
  for (const char c : text) hash = stats::scramble(hash + static_cast<uint8_t>(c) + 1);
  return text.empty() ? "" : fmt::format("{:08x}", hash >> 32);
}

StartedAgent describe(const AgentOption& agent, Start start) {
  std::string own_options = agent.arguments.value_or("");
  if (!is_java_agent(agent)) {
    return {agent.is_path ? std::filesystem::path(agent.library).filename().string() : "lib" + agent.library + ".so",
            digest_of(own_options)};
  }
  own_options.erase(0, jar_of(agent).size() + 1);
  return {agent_support::java_agent_class(jar_of(agent), start), digest_of(own_options)};
}

// libinstrument says no more than that it failed.
std::string problem_with_jar(const std::string& jar) {
  if (access(jar.c_str(), R_OK) != 0) return std::strerror(errno);
  return "it must be a jar whose manifest names a Premain-Class";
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
  if (agent_support::is_debugger(agent)) return {{}, "a debugger must be asked for when the VM starts"};
  std::string failure;
  void* library = open_agent_library(path, failure);
  if (library == nullptr) return {{}, failure};
  const char* function_name = start == Start::with_vm ? "Agent_OnLoad" : "Agent_OnAttach";
  const auto function = reinterpret_cast<jint (*)(JavaVM*, char*, void*)>(dlsym(library, function_name));
  if (function == nullptr) return {{}, fmt::format("{} has no {}", path, function_name)};

  const StartedAgent description = describe(agent, start);
  std::optional<std::string> arguments = agent.arguments;  // which it may write to
  jint code = JNI_ERR;
  starting_thread = current_thread;
  AgentCode(function).run([&] { code = function(java_vm, arguments ? arguments->data() : nullptr, nullptr); });
  starting_thread = nullptr;
  if (code != JNI_OK) return {code, {}};
  note_agent(description);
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
    note_agent({!launched.empty() ? launched : "a native library's use of JVMTI", {}});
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
    std::string problem = outcome.code ? fmt::format("its Agent_OnLoad returned {}", *outcome.code) : outcome.problem;
    if (outcome.code && is_java_agent(agent)) problem = problem_with_jar(jar_of(agent));
    throw std::runtime_error(
        fmt::format("cannot start the agent '{}': {}", is_java_agent(agent) ? jar_of(agent) : agent.library, problem));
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
    if (is_java_agent(agent)) agent_support::load_module(agent_support::kInstrumentModule);
    outcome = start_agent(agent, Start::attached);
  });
  if (has_returned) return outcome;
  Object* failure = take_exception();
  Object* message = failure->get(throwable_message);
  return {{}, failure->cls().java_name() + (message != nullptr ? ": " + string_text(message) : "")};
}

const std::vector<StartedAgent>& started_agents() { return started; }

}  // namespace peep::vm
