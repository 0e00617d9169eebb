#include "vm/classfile/grammar.h"

#include <fmt/core.h>

#include "stats/plumbing/utf8.h"
#include "vm/classfile/byte_reader.h"

namespace peep::vm {
namespace {

constexpr uint16_t kShortestUtf8Version = 48, kFreeNamesVersion = 49, kPlainInitializerVersion = 51;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Any character beyond ASCII counts as a letter.
bool is_identifier_part(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' || c == '$' || (c & 0x80) != 0;
}

// The length of the multi-byte character that the text starts with, or 0 if it is malformed.
size_t sequence_length(std::string_view text, bool must_be_shortest) {
  const std::optional<stats::Utf8Sequence> sequence = stats::leading_sequence(text);
  if (!sequence || sequence->length < 2 || sequence->length > 3) return 0;
  return sequence->is_shortest() || !must_be_shortest ? sequence->length : 0;
}

[[noreturn]] void reject_name(std::string_view kind, std::string_view name) {
  throw FormatError{fmt::format("Illegal {} name \"{}\"", kind, name)};
}

[[noreturn]] void reject_descriptor(std::string_view kind, std::string_view name, std::string_view descriptor) {
  throw FormatError{fmt::format("{} \"{}\" has illegal signature \"{}\"", kind, name, descriptor)};
}

}  // namespace

void Grammar::check_utf8(std::string_view text) const {
  for (size_t at = 0; is_strict() && at < text.size();) {
    const bool is_plain = static_cast<int8_t>(text[at]) > 0;
    const size_t length = is_plain ? 1 : sequence_length(text.substr(at), version_ >= kShortestUtf8Version);
    if (length == 0) throw FormatError{"Illegal UTF8 string in constant pool"};
    at += length;
  }
}

bool Grammar::is_name(std::string_view text, Name kind) const {
  if (!is_strict()) return kind != Name::class_ || (!text.empty() && text[0] != '[');
  if (text.empty()) return false;
  // Before Java 5, names were the language's identifiers.
  const bool is_old = version_ < kFreeNamesVersion;
  if (is_old ? is_digit(text.front()) : text.front() == '/' || text.back() == '/') return false;
  char previous = 0;
  for (const char c : text) {
    if (c == '/') {
      if (kind != Name::class_ || previous == '/') return false;
    } else if (is_old ? !is_identifier_part(c) : c == '.' || c == ';' || c == '[') {
      return false;
    } else if (kind == Name::method && (c == '<' || c == '>')) {
      return false;
    }
    previous = c;
  }
  return true;
}

bool Grammar::take_type(std::string_view& text) const {
  const size_t dimensions = text.find_first_not_of('[');
  if (dimensions > kMaxDimensions) return false;
  size_t last = dimensions;
  if (text[dimensions] == 'L') {
    last = text.find(';');
    if (last == std::string_view::npos) return false;
    if (!is_name(text.substr(dimensions + 1, last - dimensions - 1), Name::class_)) return false;
  } else if (std::string_view("ZBCSIJFD").find(text[dimensions]) == std::string_view::npos) {
    return false;
  }
  text.remove_prefix(last + 1);
  return true;
}

void Grammar::check_class_name(std::string_view name) const {
  if (name.starts_with('[') ? !is_type(name) : !is_name(name, Name::class_)) reject_name("class", name);
  if (is_strict() && name.ends_with('/') && !dialect_.old_class_name_may_end_in_slash) reject_name("class", name);
}

void Grammar::check_field_name(std::string_view name) const {
  if (!is_name(name, Name::field)) reject_name("field", name);
}

void Grammar::check_field(std::string_view name, std::string_view descriptor) const {
  check_field_name(name);
  if (!is_type(descriptor)) reject_descriptor("Field", name, descriptor);
}

void Grammar::check_method(std::string_view name, std::string_view descriptor) const {
  if (name != "<init>" && name != "<clinit>" && !is_name(name, Name::method)) reject_name("method", name);
  check_method_descriptor(name, descriptor);
}

void Grammar::check_method_descriptor(std::string_view name, std::string_view descriptor) const {
  if (!descriptor.starts_with('(')) reject_descriptor("Method", name, descriptor);
  std::string_view rest = descriptor.substr(1);
  while (!rest.starts_with(')')) {
    if (!take_type(rest)) reject_descriptor("Method", name, descriptor);
  }
  if (rest != ")V" && !is_type(rest.substr(1))) reject_descriptor("Method", name, descriptor);
}

void Grammar::check_initializer(std::string_view name, std::string_view descriptor) const {
  if (!is_strict() || !name.starts_with('<')) return;
  const bool must_be_plain = name == "<clinit>" && version_ >= kPlainInitializerVersion;
  if (must_be_plain ? descriptor != "()V" : !descriptor.ends_with(")V")) reject_descriptor("Method", name, descriptor);
}

}  // namespace peep::vm
