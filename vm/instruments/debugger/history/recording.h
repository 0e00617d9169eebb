// A copy of the VM must do just what the VM did, and touch nothing outside. So whatever comes from outside is either
// recorded, or is a **barrier**, at which the history ends.
#pragma once

#include <string>
#include <string_view>

#include "vm/instruments/debugger/history/journal.h"
#include "vm/runtime/process/event.h"

namespace peep::vm::debugger {

enum class Mode : uint8_t { unrecorded, recording, replaying, scratch };
inline Mode mode = Mode::unrecorded;

inline constinit Journal call_journal(size_t{256} << 20), clock_journal(size_t{64} << 20);

// With what it was, as in "cannot go back past WHAT".
inline constinit Event<std::string_view> barrier_passed;
// The run has done what cannot be done again. A copy that gets this far has gone astray, and ends.
void pass_barrier(std::string_view what);
[[noreturn]] void go_astray();
constexpr std::string_view kWait = "a wait for input or output";
// Whether the last barrier has brought input. What a program does with that is what people want to go back through.
inline bool has_fresh_input = false;

// Comes before any of the JDK's libraries is loaded.
void start_recording();

// Whether some thread is in the middle of native code that a copy could not go on with.
bool is_in_unrepeatable_code(bool has_running_native_returned);

template <class T>
void record(Journal& journal, const T& value) {
  journal.write(std::as_bytes(std::span(&value, 1)));
}

template <class T>
T recall(Journal& journal) {
  T value{};
  if (!journal.read(std::as_writable_bytes(std::span(&value, 1)))) go_astray();
  return value;
}

}  // namespace peep::vm::debugger
