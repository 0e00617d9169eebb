// Java 17 encodes file names and output as the locale says. In an ASCII locale it cannot open a file whose path has an
// accent, and no option changes that: only another locale does.
#pragma once

#include <string_view>

namespace peep::tools {

inline constexpr const char* kUtf8Locale = "C.UTF-8";

// Whether the environment names the C locale, none, or one that is not installed.
bool locale_is_ascii();

bool is_ascii(std::string_view text);

}  // namespace peep::tools
