#include "stats/control/request.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <stdexcept>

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
  Request request{{""}, line.ends_with(kJsonSuffix)};
  if (request.as_json) line.remove_suffix(kJsonSuffix.size());
  for (const char* at = line.begin(); at != line.end(); ++at) {
    if (*at == ' ') {
      request.words.emplace_back();
      continue;
    }
    auto byte = static_cast<uint8_t>(*at);
    if (*at == '%') {
      if (line.end() - at < 3 || std::from_chars(at + 1, at + 3, byte, 16).ptr != at + 3) {
        throw std::runtime_error("the request has a % without two hexadecimal digits");
      }
      at += 2;
    }
    request.words.back() += static_cast<char>(byte);
  }
  return request;
}

}  // namespace peep::stats
