// Shadow memory: a cell for every four bytes of the heap and of static fields, which moves with its object.
//
// A cell is the number of something that never changes and that many cells share: the history of accesses to those
// bytes, what has been released there, or four cells, for bytes that have fared differently.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "vm/instruments/races/clocks.h"
#include "vm/instruments/races/pool.h"
#include "vm/instruments/races/traces.h"
#include "vm/instruments/subject/variables.h"

namespace peep::vm::races {

using Cell = uint32_t;  // 0 if nothing is known
constexpr Cell kFirstSplit = 1U << 30, kFirstRelease = 2U << 30;
constexpr size_t kCellBytes = 4;

// A write, or a read together with the last write and with the other reads since that it is not ordered after.
struct Access {
  uint64_t stamp = 0;  // twice its epoch's time, plus 1 for a write
  ThreadId thread = 0;
  SiteId site = 0;
  CallersId callers = 0;
  Cell write = 0, other_read = 0;
  uint32_t room : 31 = 0;  // for more reads, until the list is weeded
  bool is_atomic : 1 = false;

  bool is_write() const { return (stamp & 1) != 0; }
  Time time() const { return stamp / 2; }
};

using Split = std::array<Cell, kCellBytes>;  // none of which is a split

// The library's comparison calls memcmp.
inline bool are_alike(const Split& a, const Split& b) {
  return a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3];
}

struct Release {
  Past past;
  Cell history = 0;
};

struct Shadow {
  Cell* heap = nullptr;  // by address, in cells
  Pool<Access> accesses;
  Pool<Split> splits;
  Pool<Release> releases;
  std::vector<Cell> statics;
};
// Never destroyed, since threads may still run while the process exits.
union LastingShadow {
  Shadow it{};
  LastingShadow() {}   // NOLINT(modernize-use-equals-default): that would delete it
  ~LastingShadow() {}  // NOLINT(modernize-use-equals-default)
};
extern LastingShadow lasting_shadow __attribute__((visibility("hidden")));
[[gnu::always_inline]] inline Shadow& shadow() { return lasting_shadow.it; }

inline bool is_split(Cell cell) { return cell >= kFirstSplit && cell < kFirstRelease; }
inline bool is_release(Cell cell) { return cell >= kFirstRelease; }
inline Release& release_in(Cell cell) { return shadow().releases[cell - kFirstRelease]; }
inline Cell cell_for(Release release) { return kFirstRelease + shadow().releases.add(std::move(release)); }
Cell cell_for(const Split& bytes);

// Of the byte at this address, given the cell of its word.
[[gnu::always_inline]] inline Cell cell_of_byte(Cell word, uintptr_t address) {
  return is_split(word) ? shadow().splits[word - kFirstSplit][address % kCellBytes] : word;
}

// In Shadow::statics, for an address outside the heap.
uint32_t static_index(const std::byte* address);

inline Cell& word_of(const Variable& variable) {
  if (variable.object == nullptr) return shadow().statics[static_index(variable.address)];
  return shadow().heap[reinterpret_cast<uintptr_t>(variable.address) / kCellBytes];
}

// Replaces the cell of each of the word's bytes in [first, end) by what `change` makes of it.
template <class Change>
[[gnu::always_inline]] inline void change_bytes(Cell& word, size_t first, size_t end, Change change) {
  if (end - first == kCellBytes && !is_split(word)) {
    word = change(word);
    return;
  }
  Split bytes = is_split(word) ? shadow().splits[word - kFirstSplit] : Split{word, word, word, word};
  const Split before = bytes;
  for (size_t i = first; i < end; ++i) {
    bytes[i] = i != first && before[i] == before[i - 1] ? bytes[i - 1] : change(before[i]);
  }
  if (!are_alike(bytes, before)) word = cell_for(bytes);
}

// The same for a variable, whose first word stands for it.
template <class Change>
[[gnu::always_inline]] inline void change_variable(Cell& word, const Variable& variable, Change change) {
  const size_t first = reinterpret_cast<uintptr_t>(variable.address) % kCellBytes;
  change_bytes(word, first, std::min<size_t>(first + size_of(variable.type), kCellBytes), change);
}

// And for a stretch of the heap. `change` also gets the address of the bytes' word.
template <class Change>
void change_stretch(const std::byte* start, size_t bytes, Change change) {
  Cell last_before = kFirstSplit, last_after = 0;
  const auto begin = reinterpret_cast<uintptr_t>(start), end = begin + bytes;
  for (uintptr_t at = begin; at < end;) {
    const uintptr_t word_start = at - at % kCellBytes, stop = std::min(word_start + kCellBytes, end);
    Cell& word = shadow().heap[at / kCellBytes];
    const bool is_whole = stop - at == kCellBytes;
    if (is_whole && word == last_before) {
      word = last_after;
    } else {
      const Cell before = word;
      change_bytes(word, at - word_start, stop - word_start, [&](Cell cell) { return change(cell, at); });
      if (is_whole) last_before = before, last_after = word;
    }
    at = stop;
  }
}

// For when the heap exists. Throws std::runtime_error.
void reserve_shadow();
// From now on cells are written, and so must move.
void follow_objects();

// Frees what no cell leads to, if enough has been added. The caller holds no number from a pool, but in a cell.
// Returns whether it did.
bool sweep_if_due(bool is_after_collection);

}  // namespace peep::vm::races
