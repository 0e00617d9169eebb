#include "vm/instruments/debugger/session/suspensions.h"

#include <algorithm>
#include <utility>

#include "stats/plumbing/descriptor.h"

namespace peep::vm::debugger {

int32_t Suspensions::count_of(Id thread) const {
  const auto own = own_counts_.find(thread);
  return own != own_counts_.end() ? own->second : common_count_;
}

void Suspensions::suspend_all(Id stopped) {
  ++common_count_;
  for (auto& [thread, count] : own_counts_) ++count;
  if (stopped != 0) stopped_ = stopped;
  holds_vm_ = true;
}

void Suspensions::suspend(Id thread, bool has_stopped) {
  own_counts_[thread] = count_of(thread) + 1;
  if (has_stopped) {
    stopped_ = thread;
  } else {
    frozen_ = thread;
  }
  holds_vm_ = true;
}

void Suspensions::resume_all() {
  const bool was_all = common_count_ == 1;
  common_count_ = std::max(common_count_ - 1, 0);
  for (auto& [thread, count] : own_counts_) count = std::max(count - 1, 0);
  if (was_all && stopped_ == 0) holds_vm_ = false;
  review();
}

void Suspensions::resume(Id thread, bool is_stepping) {
  const int32_t count = count_of(thread);
  own_counts_[thread] = std::max(count - 1, 0);
  if (count == 1 && is_stepping) holds_vm_ = false;
  review();
}

void Suspensions::review() {
  std::erase_if(own_counts_, [&](const auto& own) { return own.second == common_count_; });
  if (stopped_ != 0 ? count_of(stopped_) == 0 : common_count_ == 0 && own_counts_.empty()) holds_vm_ = false;
  if (frozen_ != 0 && !own_counts_.contains(frozen_)) frozen_ = 0;
  if (holds_vm_) return;
  stopped_ = 0;
  if (frozen_ != 0 && count_of(frozen_) != 0 && !std::exchange(has_warned_, true))
    stats::print_message("the VM runs as a whole, so a thread that the debugger has suspended runs too");
}

}  // namespace peep::vm::debugger
