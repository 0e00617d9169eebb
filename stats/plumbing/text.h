#pragma once

#include <string>
#include <string_view>

namespace peep::stats {

// The next three accept the JVM's modified UTF-8 too, and any other bytes: what they make is always valid UTF-8.

// Makes a program's text safe to print: control characters (C0, DEL and C1), backslashes and malformed bytes become
// escapes such as \n, \u001b, \\ and \xff.
std::string escape_for_terminal(std::string_view utf8);

// The same for each line, after the indent. Tabs that start a line stay, as in a stack trace.
std::string escape_lines(std::string_view utf8, std::string_view indent = {});

// For JsonWriter. Quotes are included. A malformed byte or a lone surrogate becomes U+FFFD.
void append_json_string(std::string& out, std::string_view utf8);

// javac and the VM number lambdas, anonymous classes and proxies, and to add one renumbers others:
// `lambda$parse$3` becomes `lambda$parse$`, and `Parser$$Lambda$7/0x0123` becomes `Parser$$Lambda$`.
std::string without_serial_numbers(std::string_view name);

// Turns each %XX into its byte. A % without two hexadecimal digits is malformed, and stays as it is.
std::string percent_decoded(std::string_view text);
bool has_malformed_percent_escape(std::string_view text);

}  // namespace peep::stats
