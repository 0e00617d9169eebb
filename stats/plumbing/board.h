#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace peep::stats {

// The latest of a series of values, for one writer and any number of readers, who may be other processes.
//
// Posts go round a ring, and one is announced only when it is whole. So nobody ever waits: a writer that is stopped
// or killed in mid-post leaves the one before to be read, and a reader tries again only if the writer has lapped it.
template <class Value>
class Board {
 public:
  void post(const Value& value) {
    const uint64_t number = latest_.load(std::memory_order_relaxed) + 1;
    const auto words = std::bit_cast<Words>(value);
    // A reader that sees any of these stores must also see the previous announcement.
    std::atomic_thread_fence(std::memory_order_release);
    for (size_t i = 0; i < kWords; ++i) ring_[number % kSlots][i].store(words[i], std::memory_order_relaxed);
    latest_.store(number, std::memory_order_release);
  }

  Value read() const {
    for (;;) {
      const uint64_t number = latest_.load(std::memory_order_acquire);
      Words words;
      for (size_t i = 0; i < kWords; ++i) words[i] = ring_[number % kSlots][i].load(std::memory_order_relaxed);
      std::atomic_thread_fence(std::memory_order_acquire);
      if (latest_.load(std::memory_order_relaxed) - number < kSlots - 1) return std::bit_cast<Value>(words);
    }
  }

 private:
  static constexpr size_t kSlots = 8;
  static constexpr size_t kWords = sizeof(Value) / sizeof(int64_t);
  using Words = std::array<int64_t, kWords>;

  std::atomic<uint64_t> latest_{0};
  std::atomic<int64_t> ring_[kSlots][kWords]{};
};

}  // namespace peep::stats
