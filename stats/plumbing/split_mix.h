// SplitMix64, whose outputs are unrelated even for neighbouring seeds. Seeded runs and stored schedules depend on every
// bit of it.
#pragma once

#include <cstdint>

namespace peep::stats {

// Its finaliser, which is also a good hash of one word.
constexpr uint64_t scramble(uint64_t word) {
  word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
  word = (word ^ word >> 27) * 0x94D049BB133111EB;
  return word ^ word >> 31;
}

constexpr uint64_t split_mix_step(uint64_t& state) { return scramble(state += 0x9E3779B97F4A7C15); }

}  // namespace peep::stats
