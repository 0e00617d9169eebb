// Native libraries.
#pragma once

#include <string>
#include <string_view>

namespace peep::vm {

// Must come before any native method is called.
void load_java_library();

// A dlopen handle for one of the JDK's libraries, such as "jimage" or "zip". A missing one is a fatal error.
void* open_jdk_library(std::string_view name);

// The same for an agent's library, but null, with the reason, if it cannot be loaded. Any class can bind to its
// functions.
void* open_agent_library(const std::string& path, std::string& failure);
void* find_in_agent_libraries(const std::string& symbol);

// Whether the function is not the JDK's, and so must be called through run_foreign_code.
bool is_foreign_function(const void* function);

// The symbol in libjava, or null. Java code keeps track of every other library.
void* find_in_java_library(const std::string& symbol);

}  // namespace peep::vm
