#pragma once

#include <string>
#include <string_view>

#include "stats/plumbing/text.h"

namespace peep::vm {

// Builds a JSON array, or the members of an object.
class JsonList {
 public:
  explicit JsonList(std::string_view separator = ", ") : separator_(separator) {}

  void add(std::string_view item) { text_.append(text_.empty() ? "" : separator_).append(item); }
  std::string array() const { return "[" + text_ + "]"; }
  std::string object() const { return "{" + text_ + "}"; }

  template <class Texts>
  static std::string of_strings(const Texts& texts) {
    JsonList list;
    for (const auto& text : texts) list.add(stats::json_string(text));
    return list.array();
  }

 private:
  std::string_view separator_;
  std::string text_;
};

}  // namespace peep::vm
