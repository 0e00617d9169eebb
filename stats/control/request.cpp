#include "stats/control/request.h"

#include <algorithm>
#include <cstdint>
#include <stdexcept>

#include "stats/plumbing/text.h"

namespace peep::stats {
namespace {

constexpr std::string_view kJsonSuffix = " json";

std::string percent_encoded(std::string_view word) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  const bool is_keyword = word == kJsonSuffix.substr(1);
  std::string encoded;
  for (const uint8_t byte : word) {
    if (byte <= ' ' || byte == '%' || is_keyword) {
      encoded += {'%', kDigits[byte >> 4], kDigits[byte & 15]};
    } else {
      encoded += static_cast<char>(byte);
    }
  }
  return encoded;
}

}  // namespace

std::string Request::line() const {
  std::string text;
  for (const std::string& word : words) text += (&word == words.data() ? "" : " ") + percent_encoded(word);
  return as_json ? text.append(kJsonSuffix) : text;
}

Request Request::parse(std::string_view line) {
  Request request{{}, line.ends_with(kJsonSuffix)};
  if (request.as_json) line.remove_suffix(kJsonSuffix.size());
  if (has_malformed_percent_escape(line)) {
    throw std::runtime_error("the request has a % without two hexadecimal digits");
  }
  for (size_t start = 0, end = 0; start <= line.size(); start = end + 1) {
    end = std::min(line.find(' ', start), line.size());
    request.words.push_back(percent_decoded(line.substr(start, end - start)));
  }
  return request;
}

}  // namespace peep::stats
