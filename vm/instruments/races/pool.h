#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace peep::vm::races {

// Things of one kind, by number. Shadow memory shares them widely and copies the numbers freely, so they are collected
// by marking. Number 0 is always there, and stands for none. Adding can move them all.
template <class T>
class Pool {
 public:
  T& operator[](uint32_t number) { return items_[number]; }

  uint32_t add(T item) {
    ++added_;
    if (free_.empty()) {
      items_.push_back(std::move(item));
      return items_.size() - 1;
    }
    const uint32_t number = free_.back();
    free_.pop_back();
    items_[number] = std::move(item);
    return number;
  }

  // Whether so many have come since the last sweep, and no fewer than that one kept.
  bool has_grown_by(size_t count) const { return added_ > std::max(count, kept_); }

  void begin_marking() { marks_.assign(items_.size(), false); }
  // Returns whether it is newly marked.
  bool mark(uint32_t number) {
    if (number == 0 || marks_[number]) return false;
    marks_[number] = true;
    return true;
  }
  void sweep() {
    free_.clear();
    for (uint32_t number = items_.size() - 1; number > 0; --number) {
      if (marks_[number]) continue;
      if constexpr (!std::is_trivially_destructible_v<T>) items_[number] = {};
      free_.push_back(number);
    }
    kept_ = items_.size() - free_.size();
    added_ = 0;
  }

 private:
  std::vector<T> items_{T{}};
  std::vector<uint32_t> free_;
  std::vector<bool> marks_;
  size_t added_ = 0, kept_ = 0;
};

}  // namespace peep::vm::races
