#include "vm/instruments/attach/jcmd_arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace peep::vm::attach {

JcmdArguments::JcmdArguments(std::string_view line) {
  char quote = 0;
  bool is_in_word = false;
  for (const char c : line) {
    if (quote == 0 && (c == ' ' || c == '\t' || c == '\n' || c == '\r')) {
      is_in_word = false;
      continue;
    }
    if (!is_in_word) words_.emplace_back();
    is_in_word = true;
    if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else if (c == quote) {
      quote = 0;
    } else {
      words_.back() += c;
    }
  }
  if (quote != 0) throw std::runtime_error("a quote is not closed in the diagnostic command");
}

std::optional<std::string> JcmdArguments::take_option(std::string_view name) {
  const auto found =
      std::ranges::find(words_, name, [](std::string_view word) { return word.substr(0, word.find('=')); });
  if (found == words_.end()) return std::nullopt;
  std::string value = found->substr(std::min(name.size() + 1, found->size()));
  words_.erase(found);
  return value;
}

bool JcmdArguments::take_switch(std::string_view name) {
  const std::string value = take_option(name).value_or("false");
  if (value.empty() || value == "true" || value == "false") return value != "false";
  throw std::runtime_error(fmt::format("expected {0}, {0}=true or {0}=false", name));
}

std::optional<std::string> JcmdArguments::take_word() {
  if (words_.empty()) return std::nullopt;
  std::string word = std::move(words_.front());
  words_.erase(words_.begin());
  return word;
}

std::string JcmdArguments::require_word(std::string_view name) {
  if (!words_.empty() && words_.front().starts_with('-')) expect_no_more();
  std::optional<std::string> word = take_word();
  if (!word) throw std::runtime_error(fmt::format("The argument '{}' is mandatory.", name));
  return std::move(*word);
}

void JcmdArguments::expect_no_more() const {
  if (!words_.empty())
    throw std::runtime_error(fmt::format("Unknown argument '{}' in diagnostic command.", words_.front()));
}

}  // namespace peep::vm::attach
