// The write barrier. Every store of a reference into a heap object is followed by remember(), unless no
// collection can have run since the object was allocated. Slots outside the heap are roots and must never come here.
#pragma once

#include <cstddef>
#include <cstdint>

#include "gc/ref.h"

namespace peep::gc {

// An enum, because a store through a character type would make the compiler reload everything it holds in registers.
enum class Card : uint8_t { clean = 0, dirty = 1 };

inline constexpr unsigned kCardShift = 9;
inline constexpr size_t kCardBytes = size_t{1} << kCardShift;

// Covers every possible heap address, so the barrier needs no base. Only the pages in use become resident.
[[gnu::visibility("hidden")]] extern Card card_table[kAddressLimit >> kCardShift];

inline size_t card_of(const void* address) { return reinterpret_cast<uintptr_t>(address) >> kCardShift; }

inline void remember(const Ref* slot) { card_table[card_of(slot)] = Card::dirty; }

// The barrier for a bulk store into `count` consecutive slots.
void remember_range(const Ref* first, size_t count);

}  // namespace peep::gc
