// What the VM shows of itself to another OS thread, which can then tell whether it is stuck.
#pragma once

#include <atomic>
#include <cstdint>

namespace peep::vm::pulse {

inline std::atomic<uint32_t> beats = 0;
inline std::atomic<bool> is_idle = false;
inline void beat() { beats.store(beats.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed); }

// A native call counts for nothing in a time slice, so a loop of slow ones could put off the shutdown for minutes.
// That thread then urges the VM to end the slice and look at its signals.
inline std::atomic<bool> is_urging = false;
inline bool take_urging() { return is_urging && is_urging.exchange(false); }

}  // namespace peep::vm::pulse
