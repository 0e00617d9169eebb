// A question for the control socket. On the wire it is one line: the words, percent-encoded and separated by spaces,
// then " json" if JSON is wanted.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace peep::stats {

struct Request {
  std::vector<std::string> words;  // The first names the kind of request.
  bool as_json = false;

  std::string line() const;
  // Throws std::runtime_error if the line is malformed.
  static Request parse(std::string_view line);
};

}  // namespace peep::stats
