#pragma once

#include <string>
#include <string_view>

namespace peep::stats {

// Both functions accept the JVM's modified UTF-8 too, and any other bytes: what they return is always valid UTF-8.

// Makes a program's text safe to print: control characters (C0, DEL and C1), backslashes and malformed bytes become
// escapes such as \n, \u001b, \\ and \xff.
std::string escape_for_terminal(std::string_view utf8);

// Returns a JSON string, quotes included. A malformed byte or a lone surrogate becomes U+FFFD.
std::string json_string(std::string_view utf8);

}  // namespace peep::stats
