#include "tools/commands/completion.h"

#include "stats/control/memory_command.h"
#include "stats/plumbing/text.h"
#include "tools/commands/commands.h"
#include "tools/commands/help.h"
#include "tools/status/vm_text.h"

namespace peep::tools {
namespace {

// The text between `opening` and the next of `closers`, split at its commas.
std::vector<std::string> list_after(const std::string& text, std::string_view opening, const char* closers) {
  const size_t found = text.find(opening);
  if (found == std::string::npos) return {};
  const size_t start = found + opening.size();
  return CLI::detail::split(text.substr(start, text.find_first_of(closers, start) - start), ',');
}

class Completer {
 public:
  explicit Completer(std::string typed) : typed_(std::move(typed)) {}

  void complete(const CLI::App& app, const std::vector<std::string>& before) {
    if (before.empty()) return typed_.starts_with('-') ? offer_options(app) : offer_commands(app);
    if (const CLI::App* command = find_command(app, before.front())) {
      complete_argument(*command, {before.begin() + 1, before.end()});
    }
  }

  const std::string& lines() const { return lines_; }
  bool wants_files() const { return wants_files_; }

 private:
  void offer(const std::string& word, const std::string& description = "") {
    if (word.starts_with(typed_)) lines_ += word + "\t" + description + "\n";
  }

  void complete_argument(const CLI::App& command, const std::vector<std::string>& before) {
    const auto has_value = [&](const std::string& word) {
      return word.starts_with('-') && takes_value(command.get_option_no_throw(word));
    };
    if (launches_java(command) &&
        (std::ranges::count(before, "--") != 0 || !split_run_arguments(before, has_value).java.program.empty())) {
      wants_files_ = true;
    } else if (!before.empty() && has_value(before.back())) {
      offer_values(*command.get_option_no_throw(before.back()));
    } else if (typed_.starts_with('-')) {
      offer_options(command);
    } else if (launches_java(command)) {
      wants_files_ = true;
    } else {
      std::vector<std::string> operands;
      for (size_t i = 0; i < before.size(); i += has_value(before[i]) ? 2 : 1) {
        if (before[i] == "-" || !before[i].starts_with('-')) operands.push_back(before[i]);
      }
      offer_operand(command, operands);
    }
  }

  void offer_operand(const CLI::App& command, const std::vector<std::string>& earlier) {
    const auto positionals = command.get_options([](const CLI::Option* option) { return option->get_positional(); });
    if (command.get_name() == "mm" && !earlier.empty()) {
      offer_memory_words({earlier.begin() + 1, earlier.end()});
    } else if (earlier.size() < positionals.size()) {
      offer_values(*positionals[earlier.size()]);
    }
  }

  // The parser refuses an unfinished command with a list of what could follow.
  void offer_memory_words(const std::vector<std::string>& earlier) {
    try {
      stats::MemoryCommand::parse(earlier);
    } catch (const std::runtime_error& refusal) {
      const std::string message = refusal.what();
      if (!message.ends_with(')')) return;
      for (const std::string& word : list_after(message, "(", ")")) offer(CLI::detail::trim_copy(word));
    }
  }

  void offer_commands(const CLI::App& app) {
    for (const CLI::App* command : app.get_subcommands({})) {
      offer(command->get_name(), command->get_description());
      for (const std::string& alias : command->get_aliases()) offer(alias, command->get_description());
    }
  }

  void offer_options(const CLI::App& command) {
    for (const CLI::Option* option : command.get_options()) {
      if (option->get_group().empty()) continue;
      for (const std::string& name : option->get_lnames()) offer("--" + name, option->get_description());
    }
  }

  // What a value may be is read from its definition: a CLI::IsMember check, "any of a,b,c" in the description of a
  // list, or the value's name.
  void offer_values(const CLI::Option& option) {
    for (const std::string& choice : list_after(option.get_type_name(), "{", "}")) offer(choice);
    const std::string earlier_items = typed_.substr(0, typed_.rfind(',') + 1);
    for (const std::string& item : list_after(option.get_description(), "any of ", " ")) offer(earlier_items + item);

    const std::string name = value_name(option);
    if (name == "PID" || name == "TARGET") offer_running_vms();
    if (name == "JDK") offer_installed_jdks();
    for (const char* path : {"FILE", "REPORT", "OLD", "NEW", "DEST", "TARGET", "JDK"}) wants_files_ |= name == path;
  }

  void offer_installed_jdks() {
    for (const int feature : stats::kSupportedJdks) {
      if (const auto jdk = installed_jdk(feature))
        offer(std::to_string(feature), stats::escape_for_terminal(jdk->home.string()));
    }
  }

  void offer_running_vms() {
    try {
      for (const pid_t pid : stats::running_vms()) {
        offer(std::to_string(pid), stats::escape_for_terminal(stats::PageReader(pid).read().command));
      }
    } catch (const std::runtime_error&) {
      // A message would garble the line that is being typed. `peep ps` gives it.
    }
  }

  std::string typed_;
  std::string lines_;
  bool wants_files_ = false;
};

}  // namespace

int print_completions(const CLI::App& app, std::vector<std::string> words) {
  if (words.empty()) words.emplace_back();
  Completer completer(words.back());
  words.pop_back();
  completer.complete(app, words);
  stats::write_all(STDOUT_FILENO, completer.lines());
  return completer.wants_files() ? 1 : 0;
}

}  // namespace peep::tools
