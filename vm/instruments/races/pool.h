#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace peep::vm::races {

// Zeroed memory, which grows with no copy. The VM ends if there is none.
void* enlarge_pool(void* memory, size_t bytes, size_t new_bytes);

// Things of one kind, by number. Shadow memory shares them widely and copies the numbers freely, so they are collected
// by marking. Number 0 stands for none, and must be added first. Adding can move them all, as bytes.
template <class T>
class Pool {
 public:
  T& operator[](uint32_t number) { return items_[number]; }

  [[gnu::always_inline]] uint32_t add(T item) {
    ++added_;
    while (next_ < size_ && marks_[next_] != 0) ++next_;
    if (next_ == capacity_) [[unlikely]]
      enlarge();
    std::construct_at(items_ + next_, std::move(item));
    return next_++;
  }

  // Whether so many have come since the last sweep, and enough to be worth reading all that it kept again.
  bool has_grown_by(size_t count) const { return added_ > std::max(count, kept_ / 2); }

  void begin_marking() {
    was_kept_ = std::exchange(marks_, std::vector<uint8_t>(std::max(size_, next_), 0));
    size_ = marks_.size();
    marks_[0] = 1;
  }
  void mark(uint32_t number) { marks_[number] = 1; }
  // Returns whether it is newly marked.
  bool try_mark(uint32_t number) { return std::exchange(marks_[number], 1) == 0; }
  template <class Visit>
  void for_each_marked(Visit visit) {
    for (uint32_t number = 1; number < size_; ++number) {
      if (marks_[number] != 0) visit(items_[number]);
    }
  }
  void sweep() {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      for (uint32_t number = 1; number < size_; ++number) {
        if (marks_[number] == 0 && (number < next_ || was_kept_[number] != 0)) std::destroy_at(items_ + number);
      }
    }
    was_kept_ = {};
    kept_ = std::ranges::count(marks_, 1);
    added_ = next_ = 0;
  }

 private:
  [[gnu::noinline]] void enlarge() {
    constexpr uint32_t kFirstCapacity = 4096;
    const uint32_t capacity = std::max(2 * capacity_, kFirstCapacity);
    items_ = static_cast<T*>(enlarge_pool(items_, capacity_ * sizeof(T), capacity * sizeof(T)));
    capacity_ = capacity;
  }

  T* items_ = nullptr;
  // Those below `next_` are in use, and of the rest those that the last sweep marked, which are below `size_`.
  uint32_t next_ = 0, size_ = 0, capacity_ = 0;
  std::vector<uint8_t> marks_, was_kept_;
  size_t added_ = 0, kept_ = 0;
};

}  // namespace peep::vm::races
