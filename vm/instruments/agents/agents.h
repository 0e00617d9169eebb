// Agents: native libraries that use JVMTI, of which java.lang.instrument is one. Unlike other instruments they are part
// of the program, and change it.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace peep::vm {

// Loads those of the options, which start once the class library has. Throws std::runtime_error.
void start_agents();

struct AgentOutcome {
  std::optional<int> code;  // what Agent_OnAttach returned
  std::string problem;      // if it could not be called
};
// Into the running program, on a Java thread. Never raises.
AgentOutcome attach_agent(const std::string& library, bool is_absolute, const std::string& options);

struct StartedAgent {
  std::string name;     // a Java agent goes by its class, since its jar is often a temporary file
  std::string options;  // a digest, so that a report does not spell them out. Empty if there are none
  bool operator==(const StartedAgent&) const = default;
};
// In the order of their starting.
const std::vector<StartedAgent>& started_agents();

}  // namespace peep::vm
