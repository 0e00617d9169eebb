#include "tools/suite/selection.h"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

namespace peep::tools::suite {
namespace {

constexpr std::string_view kNameMarks = ".$#([";

bool matches_from_start(const std::string& pattern, std::string_view name) {
  if (name.starts_with(pattern)) {
    return name.size() == pattern.size() || kNameMarks.find(name[pattern.size()]) != std::string_view::npos;
  }
  if (pattern.find('*') == std::string::npos) return false;
  for (size_t end = 0; end != std::string_view::npos;) {
    end = name.find_first_of(kNameMarks, end + 1);
    if (fnmatch(pattern.c_str(), std::string(name.substr(0, end)).c_str(), FNM_NOESCAPE) == 0) return true;
  }
  return false;
}

}  // namespace

std::string_view class_in(std::string_view name) { return name.substr(0, name.find('#')); }

std::string template_of(const std::string& name) {
  const size_t bracket = name.find('['), parenthesis = name.find('(');
  return name.substr(0, parenthesis < bracket ? name.find('[', name.find(')')) : bracket);
}

bool matches_test(const std::string& pattern, std::string_view name) {
  const size_t class_start = class_in(name).rfind('.') + 1;
  if (pattern.find('#') == std::string::npos) name = class_in(name);
  return matches_from_start(pattern, name) || matches_from_start(pattern, name.substr(class_start));
}

bool matches_any_test(const std::vector<std::string>& patterns, std::string_view name) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) { return matches_test(pattern, name); });
}

bool is_path_selector(std::string_view selector) {
  selector = class_in(selector);
  return selector.find('/') != std::string_view::npos || selector.ends_with(".jar");
}

bool selects_by_name(const RunSettings& settings) { return !std::ranges::all_of(settings.selectors, is_path_selector); }

bool is_selected(const RunSettings& settings, std::string_view name) {
  return (!selects_by_name(settings) || matches_any_test(settings.selectors, name)) &&
         !matches_any_test(settings.excluded, name);
}

bool is_partly_selected(const RunSettings& settings, std::string_view name) {
  return is_selected(settings, name) || std::ranges::any_of(settings.selectors, [&](const std::string& selector) {
           return template_of(selector) != selector && matches_test(template_of(selector), name);
         });
}

std::vector<std::string> split_patterns(std::string_view list) {
  std::vector<std::string> patterns(1);
  int depth = 0;
  for (const char letter : list) {
    depth += letter == '(' || letter == '[' ? 1 : letter == ')' || letter == ']' ? -1 : 0;
    if (letter == ',' && depth == 0) {
      patterns.emplace_back();
    } else {
      patterns.back() += letter;
    }
  }
  return patterns;
}

std::string listing_scope(const std::string& selector) {
  if (is_path_selector(selector)) return std::filesystem::absolute(selector).lexically_normal();
  return std::string(class_in(selector));
}

std::string describe_unmatched(const std::string& selector) {
  std::error_code unreachable;
  const bool is_folder = std::filesystem::is_directory(selector, unreachable);
  return "no test matches " + selector + (is_folder ? ". For the folder, write ./" + selector : "");
}

}  // namespace peep::tools::suite
