// The page's files, which the build copies into the program.
#pragma once

#include <optional>
#include <string_view>

// Each file's name and then its text, both ending in a NUL. An empty name ends the list.
extern "C" const char peep_web_files[];

namespace peep::monitor {

inline std::optional<std::string_view> find_web_file(std::string_view wanted) {
  for (std::string_view name = peep_web_files; !name.empty();) {
    const std::string_view text = name.data() + name.size() + 1;
    if (name == wanted) return text;
    name = text.data() + text.size() + 1;
  }
  return std::nullopt;
}

inline const char* content_type_of(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

}  // namespace peep::monitor
