#include "tools/launcher/option_variables.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <stdexcept>

#include "stats/plumbing/environment.h"
#include "tools/plumbing/files.h"

namespace peep::tools {
namespace {

constexpr const char* kLauncherVariable = "JDK_JAVA_OPTIONS";
constexpr std::string_view kBlanks = " \t\n\r\f";
constexpr std::string_view kLineEnds = "\n\r";

// Divides text at the blanks that are outside quotes, by the rules in the manual of `java`.
class OptionText {
 public:
  // An argument file also has comments, and escapes within quotes. Its quotes end with the line.
  OptionText(std::string_view text, bool is_file) : rest_(text), is_file_(is_file) {}

  // Nothing if a quote is left open.
  std::optional<Command> words() {
    Command words;
    for (skip_to(rest_.find_first_not_of(kBlanks)); !rest_.empty(); skip_to(rest_.find_first_not_of(kBlanks))) {
      if (is_file_ && rest_.front() == '#') {
        skip_to(rest_.find_first_of(kLineEnds));
      } else if (!read_word(words.emplace_back())) {
        return std::nullopt;
      }
    }
    return words;
  }

 private:
  void skip_to(size_t at) { rest_.remove_prefix(std::min(at, rest_.size())); }
  bool is_at(std::string_view any) const { return !rest_.empty() && any.find(rest_.front()) != std::string::npos; }

  char take() {
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  bool read_word(std::string& word) {
    while (!rest_.empty() && !is_at(kBlanks)) {
      if (!is_at("'\"")) {
        word += take();
      } else if (!read_quoted(word)) {
        return false;
      }
    }
    return true;
  }

  bool read_quoted(std::string& word) {
    const char quote = take();
    while (!rest_.empty() && !(is_file_ && is_at(kLineEnds))) {
      const char c = take();
      if (c == quote) return true;
      if (!is_file_ || c != '\\' || rest_.empty()) {
        word += c;
      } else if (is_at(kLineEnds)) {
        skip_to(rest_.find_first_not_of(kBlanks));
      } else {
        word += is_at("tnrf") ? kBlanks[std::string_view(" tnrf").find(take())] : take();
      }
    }
    return is_file_;
  }

  std::string_view rest_;
  bool is_file_;
};

Command words_of_variable(const char* name) {
  const std::optional<Command> words = OptionText(stats::environment_variable(name).value_or(""), false).words();
  if (!words) throw std::runtime_error(std::string("there is an unmatched quote in ") + name);
  return *words;
}

Command with_files_read(const Command& words) {
  Command all;
  for (const std::string& word : words) {
    if (word.size() < 2 || word[0] != '@') {
      all.push_back(word);
    } else if (word[1] == '@') {
      all.push_back(word.substr(1));
    } else {
      all = all + OptionText(read_file(word.substr(1)), true).words().value_or(Command());
    }
  }
  return all;
}

// A word that is no option is left for `java` to refuse.
JavaCommandLine as_command_line(const Command& words) { return split_run_arguments(Command{"--"} + words, {}).java; }

std::string as_variable_text(const Command& words) {
  std::string text;
  for (const std::string& word : words) {
    text += text.empty() ? "'" : " '";
    if (word.starts_with('@')) text += '@';
    for (const char c : word) text += c == '\'' ? R"('"'"')" : std::string(1, c);
    text += '\'';
  }
  return text;
}

}  // namespace

Command variables_without_debugger() {
  const auto is_debugger = [](const std::string& word) {
    return word.starts_with("-agentlib:jdwp") || word.starts_with("-Xrunjdwp");
  };
  Command variables;
  for (const char* name : {"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"}) {
    Command words = words_of_variable(name);
    if (std::erase_if(words, is_debugger) != 0) variables.push_back(name + ("=" + as_variable_text(words)));
  }
  return variables;
}

Command javac_variable_words() { return with_files_read(words_of_variable("JDK_JAVAC_OPTIONS")); }

std::vector<JavaOption> with_variable_options(const std::vector<JavaOption>& typed) {
  std::vector<JavaOption> all;
  for (const auto& part : {as_command_line(words_of_variable("JAVA_TOOL_OPTIONS")).options,
                           as_command_line(with_files_read(words_of_variable(kLauncherVariable))).options, typed,
                           as_command_line(words_of_variable("_JAVA_OPTIONS")).options}) {
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

void remove_from_launcher_variable(std::string_view option_name) {
  JavaCommandLine java = as_command_line(with_files_read(words_of_variable(kLauncherVariable)));
  if (std::erase_if(java.options, [&](const JavaOption& option) { return option.name() == option_name; }) == 0) return;
  const std::string text = as_variable_text(java.words());
  if (text.empty()) {
    unsetenv(kLauncherVariable);
  } else {
    setenv(kLauncherVariable, text.c_str(), 1);
  }
}

}  // namespace peep::tools
