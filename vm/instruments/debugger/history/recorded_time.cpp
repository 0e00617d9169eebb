#include "vm/instruments/debugger/history/recorded_time.h"

#include <optional>

#include "vm/instruments/debugger/history/recording.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm::debugger {
namespace {

struct Reading {
  uint64_t beat = 0;
  int64_t monotonic_nanos = 0, epoch_nanos = 0;
};

uint64_t beat = 1;
Reading last_reading;
std::optional<Reading> next_reading;  // in a replay

void catch_up_with_readings() {
  for (;; last_reading = *std::exchange(next_reading, std::nullopt)) {
    Reading read;
    if (!next_reading && clock_journal.read(std::as_writable_bytes(std::span(&read, 1)))) next_reading = read;
    if (!next_reading || next_reading->beat > beat) return;
  }
}

void replace_reading(bool is_time_of_day, int64_t& nanos) {
  if (mode == Mode::replaying) {
    catch_up_with_readings();
  } else if (mode != Mode::recording) {
    last_reading = {0, is_time_of_day ? last_reading.monotonic_nanos : nanos,
                    is_time_of_day ? nanos : last_reading.epoch_nanos};
  } else if (last_reading.beat != beat) {
    last_reading = {beat, measured_nanos(), measured_epoch_nanos()};
    record(clock_journal, last_reading);
  }
  nanos = is_time_of_day ? last_reading.epoch_nanos : last_reading.monotonic_nanos;
}

void replace_sleep(int64_t& nanos) {
  let_clocks_move();
  if (mode == Mode::recording) record(call_journal, nanos);
  if (mode == Mode::replaying) nanos = recall<int64_t>(call_journal);
}

}  // namespace

void let_clocks_move() { ++beat; }

void record_time() {
  events::clock_read.listen(replace_reading);
  events::slice_ended.listen(let_clocks_move);
  events::sleep_limited.listen([](int64_t& nanos) { nanos = mode == Mode::replaying ? 0 : nanos; });
  events::slept.listen(replace_sleep);
}

}  // namespace peep::vm::debugger
