// An agent wraps a native method by giving it a prefix, and its old name to a method that calls it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace peep::vm {

struct Method;

// In the order in which the agents add them.
inline std::vector<std::string> native_prefixes;

// The name that the native method had before it was wrapped, or its own.
std::string_view unwrapped_name(const Method& method);

}  // namespace peep::vm
