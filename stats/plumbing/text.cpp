#include "stats/plumbing/text.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>

#include "stats/plumbing/utf8.h"

namespace peep::stats {
namespace {

constexpr char32_t kReplacement = 0xfffd;

bool is_control(char32_t c) { return c < 0x20 || (c >= 0x7f && c <= 0x9f); }
// These would make a terminal show the rest of the line in another order.
bool sets_direction(char32_t c) { return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069); }

void append_hex(std::string& out, std::string_view prefix, uint32_t value, int digits) {
  out += prefix;
  for (int i = digits - 1; i >= 0; --i) out += "0123456789abcdef"[value >> 4 * i & 0xf];
}

// Uses only escapes that mean the same in JSON and in Java.
void append_escaped(std::string& out, char32_t c) {
  if (c == '\n') {
    out += "\\n";
  } else if (c == '\r') {
    out += "\\r";
  } else if (c == '\t') {
    out += "\\t";
  } else if (c == '\\') {
    out += "\\\\";
  } else if (is_control(c) || sets_direction(c) || is_surrogate(c)) {
    append_hex(out, "\\u", c, 4);
  } else {
    append_utf8(out, c);
  }
}

constexpr size_t kPercentEscapeLength = 3;

// The byte that `text` starts with, if it starts with a % and two hexadecimal digits.
std::optional<char> leading_percent_escape(std::string_view text) {
  if (!text.starts_with('%') || text.size() < kPercentEscapeLength) return std::nullopt;
  const char* end = text.data() + kPercentEscapeLength;
  uint8_t byte = 0;
  if (std::from_chars(text.data() + 1, end, byte, 16).ptr != end) return std::nullopt;
  return static_cast<char>(byte);
}

}  // namespace

std::string escape_for_terminal(std::string_view utf8) {
  std::string out;
  while (!utf8.empty()) {
    if (const std::optional<char32_t> c = take_character(utf8)) {
      append_escaped(out, *c);
    } else {
      append_hex(out, "\\x", static_cast<uint8_t>(utf8.front()), 2);
      utf8.remove_prefix(1);
    }
  }
  return out;
}

void append_json_string(std::string& out, std::string_view utf8) {
  // Nearly every name in a report is plain to its end.
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  const size_t plain = std::ranges::find_if_not(utf8, is_plain) - utf8.begin();
  out += '"';
  out.append(utf8.data(), plain);
  utf8.remove_prefix(plain);
  while (!utf8.empty()) {
    const std::optional<char32_t> c = take_character(utf8);
    if (!c) utf8.remove_prefix(1);
    if (c == U'"') out += '\\';
    append_escaped(out, c && !is_surrogate(*c) ? *c : kReplacement);
  }
  out += '"';
}

std::string escape_lines(std::string_view utf8, std::string_view indent) {
  std::string text;
  while (!utf8.empty()) {
    const std::string_view line = utf8.substr(0, utf8.find('\n'));
    const size_t tabs = std::min(line.find_first_not_of('\t'), line.size());
    text.append(indent).append(tabs, '\t').append(escape_for_terminal(line.substr(tabs))) += '\n';
    utf8.remove_prefix(std::min(line.size() + 1, utf8.size()));
  }
  return text;
}

std::string without_serial_numbers(std::string_view name) {
  std::string stable;
  for (const char c : name.substr(0, name.find("/0x"))) {
    const bool is_digit = c >= '0' && c <= '9';
    if (!is_digit || !(stable.ends_with('$') || stable.ends_with("$Proxy"))) stable += c;
  }
  return stable;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    const std::optional<char> byte = leading_percent_escape(text);
    decoded += byte.value_or(text.front());
    text.remove_prefix(byte ? kPercentEscapeLength : 1);
  }
  return decoded;
}

bool has_malformed_percent_escape(std::string_view text) {
  for (size_t at = text.find('%'); at != std::string_view::npos; at = text.find('%', at + 1)) {
    if (!leading_percent_escape(text.substr(at))) return true;
  }
  return false;
}

}  // namespace peep::stats
