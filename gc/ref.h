// Compressed references. The heap lies below 32 GiB, so a reference is its object's address divided by 8.
#pragma once

#include <cstddef>
#include <cstdint>

namespace peep::gc {

// References compare in allocation order: of two objects, the older has the smaller reference.
enum class Ref : uint32_t { null = 0 };

// The positions [begin, end).
struct Range {
  Ref begin;
  Ref end;
};

inline constexpr unsigned kRefShift = 3;
inline constexpr size_t kObjectAlignment = size_t{1} << kRefShift;
inline constexpr size_t kAddressLimit = size_t{1} << (32 + kRefShift);

inline std::byte* address_of(Ref ref) { return reinterpret_cast<std::byte*>(static_cast<uintptr_t>(ref) << kRefShift); }

inline Ref ref_of(const void* address) { return static_cast<Ref>(reinterpret_cast<uintptr_t>(address) >> kRefShift); }

// The position `bytes` after `ref`.
inline Ref advance(Ref ref, size_t bytes) { return static_cast<Ref>(static_cast<size_t>(ref) + (bytes >> kRefShift)); }

inline size_t bytes_between(Ref from, Ref to) {
  return (static_cast<size_t>(to) - static_cast<size_t>(from)) << kRefShift;
}

}  // namespace peep::gc
