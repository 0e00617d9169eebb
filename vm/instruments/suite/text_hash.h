#pragma once

#include <cstdint>
#include <string_view>

#include "stats/plumbing/split_mix.h"

namespace peep::vm::suite {

// Stored baselines depend on every bit of it, so it cannot be the C++ library's.
constexpr uint64_t hash_of_text(std::string_view text, uint64_t hash = 0) {
  for (const char byte : text) hash = hash * 0x100000001B3 + static_cast<uint8_t>(byte);
  return stats::scramble(hash + text.size());
}

}  // namespace peep::vm::suite
