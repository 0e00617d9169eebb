// What a profile has worked out for an instruction, so that the next event there costs one lookup. A table can be
// emptied at any time, and is whenever an instruction's address might come to mean something else.
#pragma once

#include <bit>
#include <cstdint>

namespace peep::vm {

struct Code;

class SiteTable {
 public:
  // T is a pointer or a 64-bit integer. Zero means that there is none.
  template <class T>
  [[gnu::always_inline]] T find(const void* address, uint32_t place, uint32_t detail) const {
    return std::bit_cast<T>(entry_for(address, uint64_t{place} << 32 | detail).value);
  }

  template <class T>
  T insert(const void* address, uint32_t place, uint32_t detail, T value) {
    add({address, uint64_t{place} << 32 | detail, std::bit_cast<uint64_t>(value)});
    return value;
  }

 private:
  friend void forget_sites();

  struct Entry {
    const void* address;
    uint64_t key;
    uint64_t value;
  };

  [[gnu::always_inline]] Entry& entry_for(const void* address, uint64_t key) const {
    constexpr uint64_t kScatter = 0x9E3779B97F4A7C15;
    for (uint64_t index = ((reinterpret_cast<uint64_t>(address) ^ key ^ key >> 20) * kScatter) >> 32;; ++index) {
      Entry& entry = entries_[index & mask_];
      if ((entry.address == address && entry.key == key) || entry.value == 0) return entry;
    }
  }
  void add(Entry entry);

  static inline Entry no_entry_;
  Entry* entries_ = &no_entry_;  // never more than half full
  uint64_t mask_ = 0;
  uint64_t count_ = 0;
};

// Empties every table, and changes the high half of site_generation, for copies of entries that are kept elsewhere.
void forget_sites();
[[gnu::visibility("hidden")]] inline uint64_t site_generation = 0;

// Lets nothing else have the discarded code's addresses while a table may know them.
void retire_code(Code& code);

}  // namespace peep::vm
