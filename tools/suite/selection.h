// A test's name is CLASS#METHOD, perhaps followed by (TYPES) and [ARGUMENTS]. A pattern is a name or a shell wildcard,
// up to any of those marks, a dot or a `$`. It may leave the package out. One with no `#` is for classes alone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/suite/settings.h"

namespace peep::tools::suite {

std::string_view class_in(std::string_view name);
// The name without its [ARGUMENTS].
std::string template_of(const std::string& name);

bool matches_test(const std::string& pattern, std::string_view name);
bool matches_any_test(const std::vector<std::string>& patterns, std::string_view name);

// Such a selector is no pattern, but a folder or a jar of the class path, in which to look for tests.
bool is_path_selector(std::string_view selector);
bool selects_by_name(const RunSettings& settings);

// Whether the settings ask for that test, if it lies in a folder that they ask for.
bool is_selected(const RunSettings& settings, std::string_view name);
// Whether they ask for it, or for one of its invocations.
bool is_partly_selected(const RunSettings& settings, std::string_view name);

std::string describe_unmatched(const std::string& selector);

// At the commas that are in no brackets.
std::vector<std::string> split_patterns(std::string_view list);

// What the runner's `list` takes for a selector.
std::string listing_scope(const std::string& selector);

}  // namespace peep::tools::suite
