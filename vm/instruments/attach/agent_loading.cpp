#include "vm/instruments/attach/agent_loading.h"

#include <fmt/core.h>

#include <stdexcept>

#include "vm/instruments/agents/agents.h"

namespace peep::vm::attach {

// Every JDK's client reads the agent's code from this line, and takes a failed status for an agent that was not loaded.
Answer load_agent(const std::string& library, bool is_absolute, const std::string& options) {
  if (library.empty()) throw std::runtime_error("no agent was named");
  const auto load = [=] {
    const AgentOutcome outcome = attach_agent(library, is_absolute, options);
    if (!outcome.code) throw std::runtime_error(fmt::format("{} was not loaded: {}", library, outcome.problem));
    return fmt::format("return code: {}\n", *outcome.code);
  };
  return {.intervention = "JVMTI.agent_load", .java_work = load};
}

}  // namespace peep::vm::attach
