// Address space that reads as zero and takes no memory until it is written.
#pragma once

#include <cstddef>

namespace peep::gc {

constexpr size_t round_up(size_t value, size_t unit) { return (value + unit - 1) / unit * unit; }

// Zeroes private anonymous memory. A long stretch is handed back to the system, which then shows one shared page of
// zeros in its place: that takes no memory, and stays in the cache however much of it is read.
void zero_and_release(void* start, size_t bytes);

class Mapping {
 public:
  // A multiple of the page size on every supported system.
  static constexpr size_t kGranule = size_t{64} * 1024;

  // Both throw std::runtime_error when the address space cannot be had.
  static Mapping anywhere(size_t bytes);
  static Mapping within_reach_of_refs(size_t bytes);

  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping();

  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(start_);
  }

  // Returns everything from `offset` on, rounded up to a granule, to the system. If that succeeds it is zero again.
  bool release_from(size_t offset);

  void prefer_huge_pages_from(size_t offset);

 private:
  Mapping(void* start, size_t bytes) : start_(start), bytes_(bytes) {}

  void* start_;
  size_t bytes_;
};

}  // namespace peep::gc
