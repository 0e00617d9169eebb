// The heap's memory, and the boundaries within it:
//
//   base        first_young   first_new     top                  nursery end
//    |    old    |    aged     |    new      | zero |    stale    |
//
// Objects fill [base, top) with no gaps, in allocation order. Aged objects have survived one partial collection.
// The top is the global bump pointer, so a process has one Space at a time.
#pragma once

#include <cstddef>

#include "gc/bump.h"
#include "gc/mapping.h"
#include "gc/ref.h"

namespace peep::gc {

class Space {
 public:
  static constexpr std::byte kPoison{0xdb};

  // Under stress every allocation takes the slow path, and freed memory is poisoned.
  Space(size_t max_bytes, bool stress);
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;
  ~Space();

  [[nodiscard]] Ref base() const { return base_; }
  [[nodiscard]] Ref first_young() const { return first_young_; }
  [[nodiscard]] Ref first_new() const { return first_new_; }
  [[nodiscard]] static Ref top() { return ref_of(bump.top); }
  [[nodiscard]] Ref nursery_end() const { return ref_of(nursery_end_); }
  [[nodiscard]] Ref reserved_end() const { return reserved_end_; }
  [[nodiscard]] size_t used_bytes() const { return bytes_between(base_, top()); }
  [[nodiscard]] size_t nursery_free_bytes() const { return static_cast<size_t>(nursery_end_ - bump.top); }

  // Lets `bytes` more be allocated before the next collection.
  void open_nursery(size_t bytes);
  // Moves the end of an open nursery as near to `end` as what has been handed to the fast path allows.
  void move_nursery_end(Ref end);

  // Allocates `bytes`, which fit in the nursery, and prepares the next stretch for the fast path.
  std::byte* allocate(size_t bytes);

  // Adopts the boundaries that a compaction produced, and closes the nursery.
  void finish_collection(Ref first_young, Ref new_top);

  // Returns the memory past the first `bytes` to the system. It holds no objects.
  void shrink_to(size_t bytes);
  // Returns the memory past the objects to the system, and says how much of it had been touched.
  size_t release_free_memory();

 private:
  // The fast path may allocate this far without telling the space.
  [[nodiscard]] std::byte* promised_end() const;

  Mapping memory_;
  Ref base_;
  Ref first_young_;
  Ref first_new_;
  Ref reserved_end_;
  std::byte* nursery_end_;
  std::byte* untouched_;  // From here on memory is still zero from the system.
  bool stress_;
};

}  // namespace peep::gc
