// What events.h is made of.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "vm/runtime/process/check.h"

namespace peep::vm {

// Announcing an event that has no listener costs one test. Listeners hear it in the order in which they joined.
template <class... Arguments>
class Event {
 public:
  using Listener = void (*)(Arguments...);

  // Joins or leaves. Doing either twice is the same as once.
  void listen(Listener listener, bool is_wanted = true) {
    Listener* const end = listeners_.data() + count_;
    if (!is_wanted) {
      count_ = std::remove(listeners_.data(), end, listener) - listeners_.data();
    } else if (std::find(listeners_.data(), end, listener) == end) {
      listeners_.at(count_++) = listener;
    }
  }

  bool is_watched() const { return count_ != 0; }

  // For the rare event whose listeners may allocate and run Java code.
  void with_allocation_allowed(Arguments... arguments) const {
    for (size_t i = 0; i < count_; ++i) listeners_[i](arguments...);
  }

  void operator()(Arguments... arguments) const {
    if (is_watched()) [[unlikely]]
      tell(arguments...);
  }

 private:
  [[gnu::noinline]] void tell(Arguments... arguments) const {
    const NoAllocation no_allocation;
    if (count_ == 1) return listeners_[0](arguments...);
    const Event present = *this;  // a listener may join or leave meanwhile
    for (size_t i = 0; i < present.count_; ++i) present.listeners_[i](arguments...);
  }

  size_t count_ = 0;
  std::array<Listener, 15> listeners_{};
};

}  // namespace peep::vm
