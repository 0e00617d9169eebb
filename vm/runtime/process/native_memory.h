// Running out of memory outside the Java heap, or of the kernel's mappings.
//
// Most of the VM cannot stop half way, so its allocations must not fail. They are backed by a reserve of address space,
// which is given up a part at a time. The program hears of it where it can be refused cleanly: when it starts a thread,
// outgrows its stack or calls a native method. Once the reserve is gone too, the VM says why, writes its report and
// ends.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace peep::vm {

constexpr size_t kNativeReserveBytes = size_t{24} << 20;

// Makes `new` draw on the reserve. Must come before the VM allocates.
void guard_native_memory();
// Sets the reserve aside, or as much of it as there is room for. Returns whether it is whole.
bool restore_native_reserve();

// After an allocation has failed: gives up a part of the reserve. Returns false if there is none to give.
bool spend_native_reserve();
// The same, but ends the VM if there is none.
void find_native_memory();

// Whether so much more could be allocated now, with the reserve left alone.
bool has_native_room(size_t bytes);

// For what the program can be refused. Returns false as soon as an allocation in the work fails.
[[nodiscard]] bool try_allocating(const std::function<void()>& work);

// For answers. Within the scope, `new` may borrow all of the reserve but the report's part, and then throws
// std::bad_alloc.
class BorrowedReserve {
 public:
  BorrowedReserve();
  ~BorrowedReserve();
  BorrowedReserve(const BorrowedReserve&) = delete;
  BorrowedReserve& operator=(const BorrowedReserve&) = delete;
};

// For the report, at the end.
void release_native_reserve();

// Set when the reserve runs low, until check_native_memory has told the program.
extern bool is_native_memory_low __attribute__((visibility("hidden")));
// Raises OutOfMemoryError unless memory has been freed since.
void check_native_memory();

// "no memory for WHAT", and the limit that the process has met.
std::string describe_native_shortage(std::string_view what);
[[noreturn]] void raise_out_of_native_memory(std::string_view what);

}  // namespace peep::vm
