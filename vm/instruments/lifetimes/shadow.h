// What is known of each object, in two tables that are indexed by its reference and slide with it.
//
// Null has entries too, which say that nothing more can happen to it, so a probe need not test for it.
#pragma once

#include <cstdint>

#include "gc/ref.h"

namespace peep::vm::lifetimes {

using Flags = uint8_t;
constexpr Flags kRead = 1;
// Whatever an object refers to has each of these two.
constexpr Flags kLeftCalls = 2;  // all of them, for all that is known
constexpr Flags kPinned = 4;     // a JIT would have to allocate it
constexpr Flags kGlobal = kLeftCalls | kPinned;
// It has gone to an outer call once, and again.
constexpr Flags kRoseOnce = 8, kRoseTwice = 16;

struct Cell {
  uint64_t held : 52;   // the last time at which it is known to have been reachable
  uint64_t depth : 12;  // of the outermost call that has reached it, in methods in focus
};

#pragma GCC visibility push(hidden)
inline Flags* all_flags = nullptr;
inline Cell* all_cells = nullptr;
// Time is the bytes that have been allocated.
inline uint64_t now = 0;
#pragma GCC visibility pop

[[gnu::always_inline]] inline Flags& flags_of(gc::Ref object) { return all_flags[static_cast<uint32_t>(object)]; }
[[gnu::always_inline]] inline Cell& cell_of(gc::Ref object) { return all_cells[static_cast<uint32_t>(object)]; }

[[gnu::always_inline]] inline void note_held(gc::Ref object) { cell_of(object).held = now; }

}  // namespace peep::vm::lifetimes
