#include "vm/jdk/common/management/jmx_agent.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/jdk/common/agent_support.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/process/options.h"

namespace peep::vm::jmx_agent {
namespace {

constexpr std::string_view kSettingPrefix = "com.sun.management.";
constexpr std::string_view kSettingsThatStartIt[] = {"jmxremote", "jmxremote.port", "config.file", "agent.class"};

constexpr std::string_view kAgent = "jdk/internal/agent/Agent";
const KnownMethod<void()> start_by_properties{kAgent, "startAgent", "()V"};
const KnownMethod<void()> start_local_agent{kAgent, "startLocalManagementAgent", "()V"};
const KnownMethod<void(Object* settings)> start_remote_agent{kAgent, "startRemoteManagementAgent",
                                                             "(Ljava/lang/String;)V"};
const KnownMethod<void()> stop_remote_agent{kAgent, "stopRemoteManagementAgent", "()V"};
const KnownMethod<Object*()> agent_status{kAgent, "getManagementAgentStatus", "()Ljava/lang/String;"};

// The boot layer of a modular program lacks it.
void load_agents_module() { agent_support::load_module("jdk.management.agent"); }

bool starts_agent(const std::pair<std::string, std::string>& property) {
  const std::string_view name = property.first;
  return name.starts_with(kSettingPrefix) &&
         std::ranges::count(kSettingsThatStartIt, name.substr(kSettingPrefix.size())) != 0;
}

}  // namespace

void start_if_asked() {
  if (std::ranges::none_of(options().properties, starts_agent)) return;
  load_agents_module();
  call(start_by_properties);
}

void start_local() {
  load_agents_module();
  call(start_local_agent);
}

void start_remote(const std::vector<std::pair<std::string, std::string>>& settings) {
  std::string text;
  for (const auto& [name, value] : settings) {
    text += fmt::format("{}{}{}={}", text.empty() ? "" : ",", kSettingPrefix, name, value);
  }
  load_agents_module();
  call(start_remote_agent, Handle(new_string(text)));
}

void stop_remote() {
  load_agents_module();
  call(stop_remote_agent);
}

std::string status() {
  load_agents_module();
  return string_text(call(agent_status));
}

bool is_setting(std::string_view name) {
  constexpr std::string_view kSettings[] = {"config.file",
                                            "jmxremote.host",
                                            "jmxremote.port",
                                            "jmxremote.rmi.port",
                                            "jmxremote.ssl",
                                            "jmxremote.registry.ssl",
                                            "jmxremote.authenticate",
                                            "jmxremote.password.file",
                                            "jmxremote.access.file",
                                            "jmxremote.login.config",
                                            "jmxremote.ssl.enabled.cipher.suites",
                                            "jmxremote.ssl.enabled.protocols",
                                            "jmxremote.ssl.need.client.auth",
                                            "jmxremote.ssl.config.file",
                                            "jmxremote.autodiscovery",
                                            "jdp.port",
                                            "jdp.address",
                                            "jdp.source_addr",
                                            "jdp.ttl",
                                            "jdp.pause",
                                            "jdp.name"};
  return std::ranges::count(kSettings, name) != 0;
}

}  // namespace peep::vm::jmx_agent
