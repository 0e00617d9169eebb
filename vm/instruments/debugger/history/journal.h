#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace peep::vm::debugger {

// What the VM has learnt from outside, for its copies to learn again. They are forked before it is written, so it lies
// in shared memory. It is a ring, and a copy whose place has been written over is of no more use.
class Journal {
 public:
  constexpr explicit Journal(size_t capacity) : capacity_(capacity) {}

  // False if there is no memory for it.
  bool open();
  void close();
  size_t capacity() const { return capacity_; }

  // Where this process writes or reads next.
  uint64_t place() const { return place_; }
  bool still_has(uint64_t place) const { return place_ - place <= capacity_; }

  void write(std::span<const std::byte> bytes);
  // False if so many have not been written.
  bool read(std::span<std::byte> bytes);

 private:
  template <class Copy>
  void advance(size_t count, Copy copy);

  size_t capacity_;
  uint64_t place_ = 0;
  uint64_t* written_ = nullptr;  // the ring follows it
};

}  // namespace peep::vm::debugger
