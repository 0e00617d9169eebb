// Numbers as people write and read them.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace peep::stats {

// Nothing unless the whole text is a decimal number that fits.
template <class Integer>
std::optional<Integer> parse_integer(std::string_view text) {
  Integer value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

// "1 class", "2 classes", "0 methods".
std::string counted(uint64_t count, std::string_view noun);

// "900 B", "12.5 MiB".
std::string format_memory_size(double bytes);

}  // namespace peep::stats
