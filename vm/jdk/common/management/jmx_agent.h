// The JDK's JMX agent. These run Java code, and raise what it throws.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace peep::vm::jmx_agent {

// Once the class library is up: starts it if a system property among the options says so.
void start_if_asked();

// Whether start_remote takes a setting of this name.
bool is_setting(std::string_view name);

void start_local();
// The settings have their short names, such as jmxremote.port.
void start_remote(const std::vector<std::pair<std::string, std::string>>& settings);
void stop_remote();
std::string status();

}  // namespace peep::vm::jmx_agent
