// The checked build (-DPEEP_CHECKED=ON) has `assert` on. This is what the runtime's assertions need besides.
#pragma once

#include <cassert>
#include <exception>
#include <utility>

namespace peep::vm {

#ifdef NDEBUG
constexpr bool kIsChecked = false;
#else
constexpr bool kIsChecked = true;
#endif

namespace detail {
inline bool is_allocation_allowed = true;
}

// Says, for a C++ scope, whether objects may be made and so others may move.
template <bool kIsAllowed>
class [[maybe_unused]] AllocationScope {
 public:
  AllocationScope() {
    if constexpr (kIsChecked) was_allowed_ = std::exchange(detail::is_allocation_allowed, kIsAllowed);
  }
  ~AllocationScope() {
    if constexpr (kIsChecked) detail::is_allocation_allowed = was_allowed_;
  }
  AllocationScope(const AllocationScope&) = delete;
  AllocationScope& operator=(const AllocationScope&) = delete;

 private:
  bool was_allowed_ = true;
};

// For code that holds plain pointers into the heap, or that promises its callers that they may. Within the scope
// nothing may allocate on the Java heap, run Java code or let another thread run, whether or not that would collect.
using NoAllocation = AllocationScope<false>;
// For making an exception that will leave any such scope.
using AllocationOnTheWayOut = AllocationScope<true>;
// For an instrument that collects, and so says that it has disturbed the run or waits until the run is over.
using CollectionOnPurpose = AllocationScope<true>;

inline void assert_may_allocate() { assert(detail::is_allocation_allowed && "plain pointers into the heap are live"); }

// Green threads share the C++ runtime's record of caught exceptions.
inline void assert_may_switch() {
  assert_may_allocate();
  assert(!std::current_exception() && "no other thread may run inside a catch block");
}

}  // namespace peep::vm
