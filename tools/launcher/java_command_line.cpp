#include "tools/launcher/java_command_line.h"

#include <algorithm>
#include <span>

#include "stats/options/option_list.h"

namespace peep::tools {
namespace {

using Names = std::span<const std::string_view>;

constexpr std::string_view kClassPathOptions[] = {"-cp", "-classpath", "--class-path"};
constexpr std::string_view kOtherOptionsWithValue[] = {"-p",
                                                       "--module-path",
                                                       "--upgrade-module-path",
                                                       "--add-modules",
                                                       "--limit-modules",
                                                       "--add-exports",
                                                       "--add-opens",
                                                       "--add-reads",
                                                       "--patch-module",
                                                       "-d",
                                                       "--describe-module",
                                                       "--enable-native-access",
                                                       "--source"};
constexpr std::string_view kLongFlags[] = {"--enable-preview",
                                           "--version",
                                           "--show-version",
                                           "--full-version",
                                           "--dry-run",
                                           "--list-modules",
                                           "--validate-modules",
                                           "--show-module-resolution",
                                           "--illegal-access",
                                           "--illegal-native-access",
                                           "--sun-misc-unsafe-memory-access",
                                           "--finalization",
                                           "--disable-@files",
                                           "--help-extra"};

bool contains(Names names, std::string_view name) { return std::find(names.begin(), names.end(), name) != names.end(); }

std::string_view option_name(std::string_view word) { return word.substr(0, word.find('=')); }

bool launcher_takes_value(std::string_view word) {
  return contains(kClassPathOptions, word) || contains(kOtherOptionsWithValue, word);
}

// An @argfile may name the main class, so nothing after one is safe to interpret.
bool starts_program(std::string_view word) {
  return !word.starts_with('-') || word == "-m" || option_name(word) == "--module";
}

bool is_peep_option(std::string_view word) {
  const std::string_view name = option_name(word);
  return word == "-h" || (word.starts_with("--") && !launcher_takes_value(name) && !contains(kLongFlags, name));
}

}  // namespace

std::string_view JavaOption::name() const { return option_name(words.front()); }

std::string JavaOption::value() const {
  if (words.size() > 1) return words.back();
  const size_t equals = words.front().find('=');
  return equals == std::string::npos ? "" : words.front().substr(equals + 1);
}

bool JavaCommandLine::runs_source_file() const {
  if (std::ranges::count(options, "-jar", &JavaOption::name) != 0 || program.empty()) return false;
  const std::string& first = program.front();
  return first.ends_with(".java") && !first.starts_with('@') && !first.starts_with('-');
}

std::optional<std::string> JavaCommandLine::take_class_path() {
  const auto sets_class_path = [](const JavaOption& option) { return contains(kClassPathOptions, option.name()); };
  const auto last = std::find_if(options.rbegin(), options.rend(), sets_class_path);
  if (last == options.rend()) return std::nullopt;
  std::string class_path = last->value();
  std::erase_if(options, sets_class_path);
  return class_path;
}

std::vector<std::string> JavaCommandLine::words() const {
  std::vector<std::string> words;
  for (const JavaOption& option : options) words.insert(words.end(), option.words.begin(), option.words.end());
  words.insert(words.end(), program.begin(), program.end());
  return words;
}

bool is_debug_address(std::string_view word) {
  const std::string_view port = word.substr(word.rfind(':') + 1);
  return !word.starts_with('-') && !port.empty() && port.find_first_not_of("0123456789") == std::string_view::npos;
}

RunArguments split_run_arguments(const std::vector<std::string>& arguments,
                                 const std::function<bool(const std::string&)>& takes_value, Operands operands) {
  RunArguments split;
  bool after_separator = false;
  auto next = arguments.begin();
  while (next != arguments.end() && (operands == Operands::names || !starts_program(*next))) {
    const std::string& word = *next++;
    const bool has_more = next != arguments.end();
    if (starts_program(word)) {
      split.java.program.push_back(word);
    } else if (!after_separator && word == "--") {
      after_separator = true;
    } else if (!after_separator && is_peep_option(word)) {
      split.peep.push_back(word);
      if (word == "--debug" && !(has_more && is_debug_address(*next))) {
        split.peep.emplace_back(stats::kDefaultDebugPort);
      } else if (has_more && takes_value(word)) {
        split.peep.push_back(*next++);
      }
    } else {
      split.java.options.push_back({{word}});
      if (has_more && launcher_takes_value(word)) split.java.options.back().words.push_back(*next++);
    }
  }
  split.java.program.insert(split.java.program.end(), next, arguments.end());
  return split;
}

}  // namespace peep::tools
