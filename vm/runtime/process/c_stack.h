// The memory of a C stack.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>

namespace peep::vm {

class CStack {
 public:
  // The lowest part, which faults when it is touched.
  static constexpr size_t kGuardBytes = size_t{64} << 10;

  // Empty if the process has no memory or mapping left.
  static std::optional<CStack> map(size_t bytes);

  CStack(CStack&& other) noexcept : memory_(std::exchange(other.memory_, {})), is_split_(other.is_split_) {}
  ~CStack();

  std::span<std::byte> memory() const { return memory_; }

 private:
  explicit CStack(std::span<std::byte> memory);

  std::span<std::byte> memory_;
  bool is_split_ = false;  // into two of the kernel's mappings, by its guard
};

}  // namespace peep::vm
