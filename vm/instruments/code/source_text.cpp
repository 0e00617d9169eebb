#include "vm/instruments/code/source_text.h"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <utility>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/classes/origin.h"

namespace peep::vm {

SourceText::SourceText(const std::filesystem::path& path) : file_name_(path.filename()) {
  // A pipe has been read to its end by now.
  std::error_code unreachable;
  if (!std::filesystem::is_regular_file(path, unreachable)) return;
  std::ifstream file(path);
  for (std::string text; std::getline(file, text);) {
    // For javac a carriage return ends a line too, alone or before a line feed.
    std::istringstream parts(text.ends_with('\r') ? text : text + '\r');
    while (std::getline(parts, text, '\r')) lines_.push_back(text);
  }
}

std::string_view SourceText::line(const Class& cls, int number) const {
  if (number < 1 || std::cmp_greater(number, lines_.size())) return {};
  if (cls.origin->name != "source" || cls.source_file() != file_name_) return {};
  const std::string_view text = lines_[number - 1];
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

}  // namespace peep::vm
