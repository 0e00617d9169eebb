// Every decision on when to collect, what to promote and how large the heap is. The inputs are byte counts, never
// times, so a program that allocates the same objects collects at the same points. docs/collector.md lists the rules.
#pragma once

#include <cstddef>
#include <cstdint>

#include "gc/options.h"
#include "gc/tuning.h"

namespace peep::gc {

// Why a collection runs. Only those that the allocator needs say much about how the program behaves.
enum class Cause : uint8_t { allocation, last_resort, request, stress };

class Sizing {
 public:
  // What a partial collection had to do.
  struct PartialWork {
    size_t survivor_bytes;
    size_t roots;
    size_t dirty_cards;
  };

  // Throws std::runtime_error if the sizes make no sense.
  explicit Sizing(const HeapOptions& options);

  [[nodiscard]] size_t max_bytes() const { return max_; }
  [[nodiscard]] size_t capacity() const { return capacity_; }

  [[nodiscard]] size_t initial_bytes() const { return initial_; }
  // What the last full collection left.
  [[nodiscard]] size_t live_bytes() const { return live_; }

  [[nodiscard]] const Tuning& tuning() const { return tuning_; }
  void tune(const Tuning& tuning) { tuning_ = tuning; }

  // The room below the maximum that the last collection left.
  [[nodiscard]] size_t room() const { return max_ - used_; }
  // The part of that room which may be used before the next full collection.
  [[nodiscard]] size_t allowed_room() const;

  [[nodiscard]] bool full_is_due() const;

  // Whether this partial collection promotes all of its survivors, given how the aged objects fared in it.
  bool promote_early(size_t aged_bytes, size_t surviving_aged_bytes);

  void after_partial(Cause cause, size_t used_bytes, const PartialWork& work);
  void after_full(Cause cause, size_t used_bytes, uint64_t total_allocated);

  // Whether full collections have stopped making progress.
  [[nodiscard]] bool is_thrashing() const { return futile_limit_ != 0 && futile_count_ >= futile_limit_; }

  // The program has been told that memory is out, and gets a fresh allowance with which to react.
  void after_out_of_memory() { futile_count_ = 0; }

  // The bytes that may be allocated before the next collection, `request` among them. Grows the heap to hold them.
  size_t open_nursery(size_t request);
  // The same with no collection before it, when `used_bytes` are in use. `request` fits below the maximum.
  size_t extend_nursery(size_t used_bytes, size_t request);

  // Shrinks the heap to `used_bytes` and the smallest nursery.
  void trim(size_t used_bytes);

 private:
  [[nodiscard]] size_t min_nursery() const { return initial_ / 2; }
  [[nodiscard]] size_t growth() const { return live_ / 100 * growth_percent_; }
  [[nodiscard]] size_t old_limit() const;
  [[nodiscard]] size_t wanted_nursery() const;
  // The size that the heap may reach before the next full collection.
  [[nodiscard]] size_t allowed_bytes() const;
  // Grows the heap to hold `bytes` after `used_bytes`, or as many of them as fit, and returns that number.
  size_t grow_for(size_t used_bytes, size_t bytes);

  size_t max_;
  size_t initial_;
  uint32_t growth_percent_;
  uint32_t futile_limit_;
  Tuning tuning_;

  size_t capacity_;
  size_t nursery_;
  size_t used_ = 0;  // After the last collection.
  size_t live_ = 0;  // After the last full collection.
  uint64_t allocated_at_full_ = 0;
  uint32_t futile_count_ = 0;
  uint32_t early_promotions_left_ = 0;
};

}  // namespace peep::gc
