// Everything that the program sees and that could differ from run to run passes through here.
//
// In a seeded run all of it is a function of the seed and of the work done so far.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace peep::vm {

constexpr int64_t kNanosPerMilli = 1'000'000, kNanosPerSecond = 1'000'000'000;

// Makes the run a seeded one. Called again, it changes what is drawn from then on, and leaves the clocks alone.
void reseed(uint64_t seed);
bool is_seeded();

// The program's clocks. Looking at them changes nothing.
int64_t monotonic_nanos();
int64_t epoch_nanos();
int64_t uptime_nanos();
// System.nanoTime. On a seeded clock each reading takes a little time, so no two are equal.
int64_t read_nano_time();
// Moves a seeded clock ahead, for time in which nothing runs.
void skip_time(int64_t nanos);
// Leaves a seeded clock to move only by readings and skips. Exploration has its own measure of work.
void detach_clock_from_work();
// While a seeded clock is held, only skips move it.
void hold_clock(bool is_held);
// How long, since the VM was loaded, some thread could run.
int64_t working_nanos();

// The next identity hash: 31 bits, never 0.
uint32_t draw_identity_hash();

// How many backward branches, or calls, the next time slice allows. It varies: with a fixed length, a loop whose
// period divides it is always preempted at one point, and if it holds a lock there the other threads starve.
int32_t draw_slice_length();

// What a seeded run reads from the kernel's random devices.
void draw_entropy(std::span<std::byte> bytes);

// The salt of Set.of and Map.of; 0 lets the JDK draw one from the clock.
int64_t collection_salt();

int processor_count();

// The real clocks, for Peep's own measurements.
int64_t measured_nanos();
int64_t measured_epoch_nanos();

}  // namespace peep::vm
