// Files of Peep's that people commit, merge and edit.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace peep::tools::suite {

// Reads "PATH:LINE: the fault".
std::runtime_error fault_at(const std::string& path, size_t line_number, std::string_view fault);

// Without their line ends, any spaces before those, or a byte order mark. Throws std::runtime_error if the file cannot
// be read, is not text in UTF-8, or has the marks of a merge conflict.
struct TextLines {
  explicit TextLines(const std::string& path);

  std::vector<std::string> lines;
  bool has_crlf = false;
};

std::string with_crlf(std::string_view text);

}  // namespace peep::tools::suite
