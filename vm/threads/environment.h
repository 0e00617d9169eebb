// Everything that the program sees and that could differ from run to run passes through here.
#pragma once

#include <cstdint>

namespace peep::vm {

constexpr int64_t kNanosPerMilli = 1'000'000, kNanosPerSecond = 1'000'000'000;

// The program's clocks.
int64_t monotonic_nanos();
int64_t epoch_nanos();

// The next identity hash: 31 bits, never 0.
uint32_t draw_identity_hash();

// How many backward branches, or calls, the next time slice allows. It varies: with a fixed length, a loop whose
// period divides it is always preempted at one point, and if it holds a lock there the other threads starve.
int32_t draw_slice_length();

// The salt of Set.of and Map.of; 0 lets the JDK draw one from the clock.
int64_t collection_salt();

int processor_count();

// The real clocks, for Peep's own measurements.
int64_t measured_nanos();
int64_t measured_epoch_nanos();

}  // namespace peep::vm
