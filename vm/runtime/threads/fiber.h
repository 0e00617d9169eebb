// Contexts to run C++ code in. A fiber belongs to a thread only while that thread has C++ frames on it.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>

#include "vm/runtime/process/c_stack.h"

namespace peep::vm {

class Fiber {
 public:
  static constexpr size_t kUsualBytes = size_t{4} << 20;

  // Wraps the OS thread's own stack, which is then the running fiber.
  static void adopt_os_stack();
  // `body` runs when the fiber is first switched to, and never returns. Null if no stack can be mapped.
  static Fiber* create(void (*body)(), size_t bytes = kUsualBytes);
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;

  static Fiber& running() { return *running_; }
  // Returns when some fiber switches back to the one that is running now.
  void resume();

  std::span<std::byte> memory() const { return memory_; }
  size_t size() const { return memory_.size(); }
  size_t bytes_left() const { return static_cast<const std::byte*>(__builtin_frame_address(0)) - memory_.data(); }

  // A sanitizer keeps the bounds of the stack among the thread-local variables, so it must hear when those change.
  void introduce_to_sanitizer() const;

 private:
  Fiber() = default;
  static void arrive(void* left_context, void* left_fiber);

  static inline Fiber* running_ = nullptr;
  std::optional<CStack> stack_;  // none for the OS thread's own
  std::span<std::byte> memory_;
  void* context_ = nullptr;  // while not running
  void (*body_)() = nullptr;
};

// The C stack that the running thread has a right to: the size that it was started with, and at least the usual one.
// Most threads never come near a large one, so a thread is moved to it only where the room could be needed.
size_t full_c_stack_bytes();

// Runs the work on such a stack, and passes on what it raises. Raises OutOfMemoryError if none can be mapped.
void run_on_full_c_stack(const std::function<void()>& work);

// Whether the VM's own recursion should go on there.
bool is_c_stack_cramped();

// Raises StackOverflowError while there is still room for the C library to work in.
void check_native_stack();

}  // namespace peep::vm
