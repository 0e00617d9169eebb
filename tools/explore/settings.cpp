#include "tools/explore/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <sstream>
#include <utility>
#include <vector>

#include "stats/plumbing/numbers.h"
#include "stats/plumbing/text.h"
#include "tools/launcher/launcher.h"
#include "tools/plumbing/locations.h"

namespace peep::tools::explore {
namespace {

std::optional<uint64_t> parse_seed(std::string_view text) {
  const std::optional<uint64_t> seed = stats::parse_integer<uint64_t>(text);
  return seed && *seed <= INT64_MAX ? seed : std::nullopt;
}

// What a search and its replay must agree on. The seed is that of the run up to the first Thread.start.
std::vector<std::pair<std::string, std::string>> common_options(const Settings& settings) {
  std::vector<std::pair<std::string, std::string>> options{{"seed", "1"}};
  if (!settings.only.empty()) options.emplace_back("only", settings.only);
  if (!settings.skip.empty()) options.emplace_back("skip", settings.skip);
  if (settings.races) options.emplace_back("races", "");
  if (settings.races && !settings.ignored_races.empty()) options.emplace_back("ignore-race", settings.ignored_races);
  return options;
}

// First, so that the user's own -da wins.
JavaCommandLine with_assertions(JavaCommandLine java) {
  java.options.insert(java.options.begin(), JavaOption{{"-ea"}});
  return java;
}

}  // namespace

SeedRange Settings::seeds() const {
  return given_seeds.value_or(given_seconds ? SeedRange{1, INT64_MAX} : SeedRange{});
}

std::optional<double> Settings::seconds() const {
  constexpr double kSecondsForTest = 30;
  return is_test && !given_seconds && !given_seeds && !replay ? kSecondsForTest : given_seconds;
}

std::optional<SeedRange> parse_seed_range(std::string_view text) {
  const size_t dots = text.find("..");
  const std::optional<uint64_t> first = parse_seed(text.substr(0, dots));
  std::optional<uint64_t> last = first;
  if (dots != std::string_view::npos) last = dots + 2 == text.size() ? INT64_MAX : parse_seed(text.substr(dots + 2));
  if (!first || !last || *first > *last) return std::nullopt;
  return SeedRange{*first, *last};
}

std::optional<double> parse_duration(std::string_view text) {
  constexpr double kLongest = 1e9;
  double seconds = 0;
  const char* end = std::from_chars(text.begin(), text.end(), seconds, std::chars_format::fixed).ptr;
  const std::string_view unit(end, text.end());
  if (unit == "m" || unit == "h") {
    seconds *= unit == "m" ? 60 : 3600;
  } else if (!unit.empty() && unit != "s") {
    return std::nullopt;
  }
  return seconds > 0 && seconds < kLongest ? std::optional(seconds) : std::nullopt;
}

std::optional<stats::Tries> parse_tries(std::string_view text) {
  stats::Tries tries;
  std::istringstream list(std::string(text) + ",");
  for (std::string name; std::getline(list >> std::ws, name, ',');) {
    name.erase(name.find_last_not_of(' ') + 1);
    if (name != "all" && name != "stale-reads" && name != "spurious-wakeups" && name != "timeouts") return std::nullopt;
    tries.stale_reads |= name == "all" || name == "stale-reads";
    tries.spurious_wakeups |= name == "all" || name == "spurious-wakeups";
    tries.timeouts |= name == "all" || name == "timeouts";
  }
  return tries;
}

Command launch_command(const Settings& settings, Command options) {
  for (const auto& [name, value] : common_options(settings)) {
    options.push_back(std::string("-Xpeep:").append(name).append(value.empty() ? "" : "=").append(value));
  }
  return prepare_launch(settings.jdk, options, with_assertions(settings.java));
}

std::string replay_command(const Settings& settings, const std::string& schedule) {
  std::string line = settings.environment + shell_word((program_folder() / "peep").string()) + " run";
  for (const auto& [name, value] : common_options(settings))
    line += " --" + name + (value.empty() ? "" : " " + shell_word(value));
  // A schedule names places in the class library too, so it holds for one JDK.
  line += " --jdk " + shell_word(choice_of(settings.jdk));
  line += " --schedule " + shell_word(schedule) + " --";
  for (const std::string& word : with_assertions(settings.java).words()) line += " " + shell_word(word);
  return line;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+.,/:@=").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && text[0] != '=' && std::ranges::all_of(text, is_plain)) return std::string(text);
  // A test's id has its user's text, which must not steer the terminal.
  std::string bare(text);
  std::erase(bare, '\\');
  const bool is_printable = stats::escape_for_terminal(bare) == bare;
  std::string word = "'";
  for (const char c : text) {
    if (c == '\'') {
      word += R"('"'"')";
    } else if (c == '\n') {
      word += R"('"${IFS#??}"')";  // a shell starts with a space, a tab and a newline there
    } else if (!is_printable && (c < ' ' || c > '~')) {
      word += fmt::format(R"x('"$(printf '\{:03o}')"')x", static_cast<unsigned char>(c));
    } else {
      word += c;
    }
  }
  return word + "'";
}

}  // namespace peep::tools::explore
