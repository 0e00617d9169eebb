#include "tools/suite/text_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "stats/plumbing/text.h"
#include "stats/plumbing/utf8.h"
#include "tools/plumbing/files.h"

namespace peep::tools::suite {

std::runtime_error fault_at(const std::string& path, size_t line_number, std::string_view fault) {
  return std::runtime_error(stats::escape_for_terminal(fmt::format("{}:{}: {}", path, line_number, fault)));
}

TextLines::TextLines(const std::string& path) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  constexpr std::string_view kConflictMarks[] = {"<<<<<<<", "|||||||", "=======", ">>>>>>>"};
  std::string text = read_file(path);
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  has_crlf = text.find("\r\n") != std::string::npos;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    line.erase(line.find_last_not_of(" \t\r") + 1);
    const size_t number = lines.size() + 1;
    if (line.find_first_of(std::string_view("\0\r", 2)) != std::string::npos || !stats::is_utf8(line)) {
      throw fault_at(path, number, "this is not text in UTF-8 with LF or CRLF line ends");
    }
    if (std::ranges::any_of(kConflictMarks, [&](std::string_view mark) { return line.starts_with(mark); })) {
      throw fault_at(path, number,
                     "this is the mark of a merge conflict. Keep either side, and run `peep test --update`");
    }
    lines.push_back(std::move(line));
  }
}

std::string with_crlf(std::string_view text) {
  std::string converted;
  for (const char byte : text) converted.append(byte == '\n' ? "\r" : "").push_back(byte);
  return converted;
}

}  // namespace peep::tools::suite
