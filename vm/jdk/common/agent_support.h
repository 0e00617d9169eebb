// What agents need of the JDK. java.lang.instrument is itself a native agent, of the JDK's own.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace peep::vm {

struct AgentOption;
struct Method;
struct Object;

namespace agent_support {

constexpr std::string_view kInstrumentLibrary = "instrument";
constexpr std::string_view kInstrumentModule = "java.instrument";

// Whether it names the JDK's own JDWP agent.
bool is_debugger(const AgentOption& agent);

enum class Start : uint8_t { with_vm, attached, from_own_jar };

// The class that a Java agent starts with, or empty. The program's own jar need not be given.
std::string java_agent_class(const std::string& jar, Start start);

// Whether all that the method does is on behalf of a Java agent: attaching it, starting it, or having it transform
// classes.
bool runs_agent(const Method& method);

// The VM's own use of a class must not run Java code, so no agent is shown the classes that the VM loads for itself.
// This loads them all. An agent then finds them among the loaded ones, and can retransform them.
void load_classes_known_to_vm();

// These three run Java code.
void load_module(std::string_view name);
// So that the module's transformed classes can call the agent's.
void let_module_read_agents(Object* module);
// False if the system class loader is a program's own, and takes no more jars.
bool append_to_class_path(const std::string& jar);

// Before the class library starts.
void append_to_initial_class_path(const std::string& place);

}  // namespace agent_support
}  // namespace peep::vm
