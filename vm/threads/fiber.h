// C stacks. A fiber belongs to a thread only while that thread has C++ frames on it.
#pragma once

#include <cstddef>
#include <functional>

namespace peep::vm {

class Fiber {
 public:
  // Wraps the OS thread's own stack, which is then the running fiber.
  static void adopt_os_stack();
  // `body` runs when the fiber is first switched to, and never returns.
  explicit Fiber(void (*body)());
  ~Fiber();
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;

  static Fiber& running() { return *running_; }
  // Returns when some fiber switches back to the one that is running now.
  void resume();

  // The launcher sizes the OS thread's stack by -Xss, which is meant for Java frames.
  bool is_small() const { return size_ < kStackBytes; }
  // Runs the work on a stack of the full size. Only for the OS thread's own fiber. The work must not throw.
  void run_with_room(const std::function<void()>& work);

  size_t bytes_left() const { return static_cast<const std::byte*>(__builtin_frame_address(0)) - bottom_; }

 private:
  static constexpr size_t kStackBytes = size_t{4} << 20;

  Fiber() = default;
  static void arrive(void* left_context, void* left_fiber);

  static inline Fiber* running_ = nullptr;
  std::byte* bottom_ = nullptr;
  size_t size_ = 0;
  void* context_ = nullptr;  // while not running
  void (*body_)() = nullptr;
};

// Raises StackOverflowError while there is still room for the C library to work in.
void check_native_stack();

}  // namespace peep::vm
