#include "vm/launch/arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <map>
#include <span>
#include <sstream>
#include <stdexcept>
#include <variant>

#include "stats/options/option_list.h"
#include "stats/plumbing/text.h"
#include "vm/jdk/common/agent_support.h"
#include "vm/jdk/common/boot_path.h"
#include "vm/jdk/common/properties.h"
#include "vm/jdk/common/release.h"
#include "vm/launch/heap_size.h"
#include "vm/launch/jdk_choice.h"

namespace peep::vm {
namespace {

constexpr std::string_view kUnsupported[] = {"-Xrun", "-XX:StartFlightRecording", "-Xshare:dump"};
// HotSpot's tuning and diagnostics, which mean nothing here.
constexpr std::string_view kIgnored[] = {
    "-XX:",        "-Xmn",      "-Xlog",  "-Xcomp", "-Xbatch",          "-Xcheck:",         "-Xfuture",
    "-Xnoclassgc", "-verbose:", "-Xmaxf", "-Xminf", "-Xmaxjitcodesize", "--illegal-access="};
// What these ask for is what Peep does anyway, or is read from the arguments where it is needed.
constexpr std::string_view kAlreadySo[] = {"-Xint",
                                           "-Xmixed",
                                           "-Xdebug",
                                           "-Xnoagent",
                                           "-Xshare:",
                                           "-XX:+DisableAttachMechanism",
                                           "-XX:-DisableAttachMechanism",
                                           "-XX:+StartAttachListener",
                                           "-XX:-StartAttachListener",
                                           "-XX:+UsePerfData",
                                           "-XX:-UsePerfData",
                                           "-XX:+PerfDisableSharedMem",
                                           "-XX:-PerfDisableSharedMem"};

[[noreturn]] void refuse(std::string_view argument, std::string_view reason) {
  throw std::runtime_error(fmt::format("{}: {}", argument, reason));
}

bool starts_with_any(std::string_view text, std::span<const std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return text.starts_with(prefix); });
}

// HotSpot splits a variable's options at white space outside quotes.
std::vector<std::string> split_words(std::string_view variable, std::string_view text) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (const char c : text) {
    if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else if (c == quote) {
      quote = 0;
    } else if (quote == 0 && std::isspace(static_cast<unsigned char>(c)) != 0) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) refuse(variable, "a quote is not closed");
  std::erase(words, "");
  return words;
}

class Parser {
 public:
  Parser() {
    options_.java_home = adopt_launchers_jdk();
    options_.heap.max_bytes = 0;
    options_.properties = properties::defaults(options_.java_home);
  }

  void parse(std::string_view argument) {
    argument_ = argument;
    if (!properties::is_from_launcher(argument)) options_.arguments.emplace_back(argument);
    if (parse_property() || parse_size_option() || parse_share_of_memory() || parse_assertion() ||
        parse_verification() || parse_switch() || parse_agent() || release->take_option(argument, options_))
      return;
    if (take("-Xpeep:")) return parse_peep_option();
    if (take("-XX:HeapDumpPath=")) return void(options_.heap_dump_path = value_);
    if (take("-Xbootclasspath/a:")) return append_boot_path();
    if (starts_with_any(argument, kUnsupported)) refuse(argument, "Peep does not support this option");
    if (starts_with_any(argument, kAlreadySo)) return;
    if (!starts_with_any(argument, kIgnored)) refuse(argument, "unrecognized option");
    ignored_ += " " + stats::escape_for_terminal(argument);
  }

  void parse_variable(const char* name) {
    const char* text = std::getenv(name);
    if (text == nullptr) return;
    fmt::print(stderr, "Picked up {}: {}\n", name, text);
    for (const std::string& word : split_words(name, text)) parse(word);
  }

  Options finish() {
    options_.heap.stress_interval = options_.peep.gc_stress.value_or(0);
    options_.heap.verify = options_.peep.verify_heap;
    choose_heap_size(options_);
    // A program that reads its VM's arguments must do the same work however it is watched.
    if (options_.peep.seed) {
      std::erase_if(options_.arguments, [&](const std::string& argument) {
        return argument.starts_with("-Xpeep:") || argument == jdwp_argument_;
      });
    }
    if (!ignored_.empty()) fmt::print(stderr, "peep: warning: ignoring HotSpot's options:{}\n", ignored_);
    return std::move(options_);
  }

 private:
  // If the argument starts with the prefix, leaves the rest in value_.
  bool take(std::string_view prefix) {
    if (!argument_.starts_with(prefix)) return false;
    value_ = argument_.substr(prefix.size());
    return true;
  }

  // A whole number, or with `is_size` one that may end in k, m or g.
  uint64_t number(bool is_size, uint64_t largest) const {
    uint64_t result = 0;
    const auto [end, error] = std::from_chars(value_.begin(), value_.end(), result);
    const size_t unit = is_size && value_.end() - end == 1 ? std::string_view("kKmMgGtT").find(*end) : SIZE_MAX;
    const unsigned shift = unit == SIZE_MAX ? 0 : (unit / 2 + 1) * 10;
    if (error != std::errc() || (end != value_.end() && unit == SIZE_MAX) || result > largest >> shift) {
      refuse(argument_, is_size ? "expected a size such as 64m" : fmt::format("expected a number up to {}", largest));
    }
    return result << shift;
  }
  uint64_t size() const { return number(true, INT64_MAX); }
  uint64_t positive(bool is_size, uint64_t largest) const {
    const uint64_t result = number(is_size, largest);
    if (result == 0) refuse(argument_, "must be more than 0");
    return result;
  }

  double percentage() const {
    double result = 0;
    const auto [end, error] = std::from_chars(value_.begin(), value_.end(), result);
    const bool is_valid = error == std::errc() && end == value_.end() && result >= 0 && result <= 100;
    if (!is_valid) refuse(argument_, "expected a percentage from 0 to 100");
    return result;
  }

  bool parse_property() {
    if (take("-D")) {
      const size_t equals = std::min(value_.find('='), value_.size());
      options_.properties.emplace_back(value_.substr(0, equals), value_.substr(std::min(equals + 1, value_.size())));
      return true;
    }
    if (take("-XX:MaxDirectMemorySize=")) {
      options_.properties.emplace_back(properties::kMaxDirectMemory, std::to_string(size()));
      return true;
    }
    if (take(properties::kPatchOfJdkModule)) refuse(argument_, "Peep cannot patch the JDK's own modules");
    for (const auto& [prefix, property] : properties::kModuleOptions) {
      if (!take(prefix)) continue;
      add_module_property(property, value_);
      return true;
    }
    return false;
  }

  void add_module_property(std::string_view property, std::string_view value) {
    const std::string count = property.ends_with('.') ? std::to_string(repeats_[property]++) : "";
    options_.properties.emplace_back(std::string(property) + count, value);
  }

  bool parse_agent() {
    const bool is_path = take("-agentpath:");
    if (is_path || take("-agentlib:")) {
      const size_t equals = value_.find('=');
      options_.agents.push_back({std::string(value_.substr(0, equals)), is_path});
      if (equals != std::string_view::npos) options_.agents.back().arguments = value_.substr(equals + 1);
      if (agent_support::is_debugger(options_.agents.back())) {
        take_jdwp(options_.agents.back().arguments.value_or(""));
        options_.agents.pop_back();
      }
    } else if (take("-Xrunjdwp:")) {
      take_jdwp(std::string(value_));
    } else if (take("-javaagent:")) {
      options_.agents.push_back({std::string(agent_support::kInstrumentLibrary), false, std::string(value_)});
      add_module_property(properties::kAddedModules, agent_support::kInstrumentModule);
    } else if (argument_ == "-XX:+EnableDynamicAgentLoading" || argument_ == "-XX:-EnableDynamicAgentLoading") {
      options_.dynamic_agents = argument_.starts_with("-XX:+");
    } else {
      return false;
    }
    return true;
  }

  void take_jdwp(const std::string& arguments) {
    if (std::exchange(options_.jdwp, arguments)) refuse(argument_, "only one debugger can be asked for");
    jdwp_argument_ = argument_;
  }

  bool parse_size_option() {
    if (take("-Xmx") || take("-XX:MaxHeapSize=")) {
      options_.heap.max_bytes = positive(true, INT64_MAX);
    } else if (take("-Xms") || take("-XX:InitialHeapSize=")) {
      options_.heap.initial_bytes = size();
    } else if (take("-XX:MaxRAM=")) {
      options_.ram.bytes = positive(true, INT64_MAX);
    } else if (take("-Xss")) {
      if (size() != 0) options_.thread_stack_bytes = size();
    } else if (take("-XX:ActiveProcessorCount=")) {
      options_.processor_count = value_ == "-1" ? 0 : static_cast<int>(number(false, INT32_MAX));
    } else {
      return false;
    }
    return true;
  }

  bool parse_share_of_memory() {
    const std::pair<std::string, double&> shares[] = {{"-XX:MaxRAM", options_.ram.max_percent},
                                                      {"-XX:MinRAM", options_.ram.min_percent},
                                                      {"-XX:InitialRAM", options_.ram.initial_percent}};
    for (const auto& [prefix, percent] : shares) {
      if (take(prefix + "Percentage=")) {
        percent = percentage();
        given_percentages_.push_back(&percent);
      } else if (take(prefix + "Fraction=")) {
        // As on HotSpot, a percentage wins in either order.
        const auto divisor = static_cast<double>(positive(false, INT64_MAX));
        if (std::ranges::count(given_percentages_, &percent) == 0) percent = 100 / divisor;
      } else {
        continue;
      }
      return true;
    }
    return false;
  }

  bool parse_assertion() {
    for (const std::string_view flag : {"-ea", "-da", "-enableassertions", "-disableassertions"}) {
      if (!take(flag) || !(value_.empty() || value_[0] == ':')) continue;
      options_.assertions.push_back({std::string(value_.substr(value_.empty() ? 0 : 1)), flag[1] == 'e'});
      return true;
    }
    return false;
  }

  bool parse_verification() {
    const bool is_all = argument_ == "-Xverify" || argument_ == "-Xverify:all";
    if (!is_all && argument_ != "-Xverify:remote" && argument_ != "-Xverify:none") return false;
    options_.verify = argument_ != "-Xverify:none";
    options_.verify_all = is_all;
    return true;
  }

  bool parse_switch() {
    const std::tuple<std::string_view, bool&, bool> switches[] = {
        {"-esa", options_.system_assertions, true},
        {"-enablesystemassertions", options_.system_assertions, true},
        {"-dsa", options_.system_assertions, false},
        {"-disablesystemassertions", options_.system_assertions, false},
        {"-verbose", options_.verbose_class, true},
        {"-verbose:class", options_.verbose_class, true},
        {"-verbose:gc", options_.verbose_gc, true},
        {"--enable-preview", options_.preview, true},
        {"-Xrs", options_.reduce_signals, true},
        {"-XX:+BytecodeVerificationRemote", options_.verify, true},
        {"-XX:-BytecodeVerificationRemote", options_.verify, false},
        {"-XX:+BytecodeVerificationLocal", options_.verify_all, true},
        {"-XX:-BytecodeVerificationLocal", options_.verify_all, false},
        {"-XX:+DisableExplicitGC", options_.explicit_gc, false},
        {"-XX:-DisableExplicitGC", options_.explicit_gc, true},
        {"-XX:+ShowCodeDetailsInExceptionMessages", options_.helpful_null_messages, true},
        {"-XX:-ShowCodeDetailsInExceptionMessages", options_.helpful_null_messages, false},
        {"-XX:+HeapDumpOnOutOfMemoryError", options_.dump_on_out_of_memory, true},
        {"-XX:-HeapDumpOnOutOfMemoryError", options_.dump_on_out_of_memory, false},
        {"-XX:+ExitOnOutOfMemoryError", options_.exit_on_out_of_memory, true},
        {"-XX:-ExitOnOutOfMemoryError", options_.exit_on_out_of_memory, false},
        {"-XX:+UseContainerSupport", options_.container_support, true},
        {"-XX:-UseContainerSupport", options_.container_support, false},
    };
    for (const auto& [name, setting, value] : switches) {
      if (argument_ != name) continue;
      setting = value;
      return true;
    }
    return false;
  }

  void parse_peep_option() {
    for (const stats::OptionDeclaration& option : stats::option_list()) {
      const std::string name = "-Xpeep:" + std::string(option.name);
      const bool is_named =
          std::holds_alternative<stats::FlagValue>(option.value) ? argument_ == name : take(name + "=");
      if (is_named && std::visit([&](const auto& value) { return store(value); }, option.value)) return;
    }
    refuse(argument_, "expected one of the options that `peep run --help` lists, as -Xpeep:NAME or -Xpeep:NAME=VALUE");
  }

  // Each returns false if a value is missing.
  bool store(const stats::FlagValue& flag) {
    options_.peep.*flag.member = true;
    return true;
  }
  bool store(const stats::NumberValue& range) {
    const uint64_t given = range.may_be_zero ? number(false, range.largest) : positive(false, range.largest);
    std::visit([&]<class T>(T stats::PeepOptions::*member) { options_.peep.*member = static_cast<T>(given); },
               range.member);
    return true;
  }
  bool store(const stats::TextValue& text) {
    options_.peep.*text.member = value_;
    return text.may_be_empty || !value_.empty();
  }
  bool store(const stats::ListValue& list) {
    append_parts(options_.peep.*list.member, ',');
    return !value_.empty();
  }

  void append_parts(std::vector<std::string>& parts, char separator) const {
    std::istringstream text{std::string(value_)};
    for (std::string part; std::getline(text, part, separator);) parts.push_back(part);
  }

  void append_boot_path() {
    std::vector<std::string> places;
    append_parts(places, ':');
    for (const std::string& place : places) append_to_boot_path(options_, place);
  }

  Options options_;
  std::string_view argument_;
  std::string_view value_;
  std::vector<const double*> given_percentages_;
  std::string ignored_, jdwp_argument_;
  std::map<std::string_view, int> repeats_;
};

}  // namespace

Options parse_options(const std::vector<std::string>& arguments) {
  Parser parser;
  parser.parse_variable("JAVA_TOOL_OPTIONS");
  for (const std::string& argument : arguments) parser.parse(argument);
  parser.parse_variable("_JAVA_OPTIONS");
  return parser.finish();
}

}  // namespace peep::vm
