#pragma once

#include <string>
#include <string_view>

namespace peep::stats {

// The next two accept the JVM's modified UTF-8 too, and any other bytes: what they make is always valid UTF-8.

// Makes a program's text safe to print: control characters (C0, DEL and C1), backslashes and malformed bytes become
// escapes such as \n, \u001b, \\ and \xff.
std::string escape_for_terminal(std::string_view utf8);

// For JsonWriter. Quotes are included. A malformed byte or a lone surrogate becomes U+FFFD.
void append_json_string(std::string& out, std::string_view utf8);

// Turns each %XX into its byte. A % without two hexadecimal digits is malformed, and stays as it is.
std::string percent_decoded(std::string_view text);
bool has_malformed_percent_escape(std::string_view text);

}  // namespace peep::stats
