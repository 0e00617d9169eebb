#include "vm/runtime/threads/time_slice.h"

#include <algorithm>

#include "gc/bump.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm {

Allowance allowance;

namespace {

// The book-keeping behind one of the allowance's two counts.
template <class Count>
class Budget {
 public:
  constexpr explicit Budget(Count& allowed) : allowed_(allowed) {}

  int64_t spent() const { return granted_ - allowed_; }
  int64_t spent_in_slice() const { return spent() - spent_before_slice_; }
  bool is_used_up() const { return allowed_ < 0 && withheld_ == 0; }

  void begin_slice(Count length) {
    spent_before_slice_ = spent();
    allow(length);
    withheld_ = 0;
  }

  // Allows at most so many steps, and withholds the rest of the slice.
  void ration(Count steps) {
    const Count left = allowed_ + withheld_;
    allow(std::min(left, steps));
    withheld_ = left - allowed_;
  }

  // Allows so many more steps, and forfeits the rest of the slice.
  void cut_to(Count steps) {
    allow(steps);
    withheld_ = 0;
  }

  // Forfeits all but about so many steps. Just so many could fall in step with a loop, and always end inside its lock.
  void shorten(Count steps) {
    const Count was_left = allowed_ + withheld_;
    const Count left = std::min(was_left, steps / 2 + was_left % steps);
    allow(std::min(allowed_, left));
    withheld_ = left - allowed_;
  }

  // The rest of the slice counts as spent, whether or not a part of it was withheld.
  void spend_rest() {
    cut_to(allowed_ + withheld_);
    allowed_ = std::min<Count>(allowed_, 0);
  }

 private:
  void allow(Count steps) {
    granted_ += steps - allowed_;
    allowed_ = steps;
  }

  Count& allowed_;
  Count withheld_ = 0;
  int64_t granted_ = 0;
  int64_t spent_before_slice_ = 0;
};

constinit Budget branch_budget(allowance.branches);
constinit Budget call_budget(allowance.calls);
bool is_cut_short = false;
uint64_t slice_count = 0;

}  // namespace

void begin_slice() {
  const int32_t length = draw_slice_length();
  branch_budget.begin_slice(length);
  call_budget.begin_slice(length);
  is_cut_short = false;
  ++slice_count;
  if (events::allocated.is_watched()) gc::close_fast_path();
  events::slice_began();
  if (events::sampler == nullptr) return;
  branch_budget.ration(events::sampler->steps_to_next_look());
  call_budget.ration(events::sampler->steps_to_next_look());
}

void end_slice() {
  is_cut_short = true;
  call_budget.cut_to(-1);
}

void shorten_slice(int64_t branches) { branch_budget.shorten(branches); }

bool was_slice_cut_short() { return is_cut_short; }

uint64_t slices_begun() { return slice_count; }

int64_t branches_taken() { return branch_budget.spent(); }

int64_t calls_made() { return call_budget.spent(); }

int64_t steps_in_slice() { return std::max(branch_budget.spent_in_slice(), call_budget.spent_in_slice()); }

Steps exchange_allowance(Steps steps) {
  assert(events::sampler == nullptr);
  const Steps left{allowance.branches, allowance.calls};
  if (!is_cut_short) {
    branch_budget.cut_to(steps.branches);
    call_budget.cut_to(steps.calls);
  }
  return left;
}

bool renew_allowance() {
  if (branch_budget.is_used_up() || call_budget.is_used_up()) return false;
  assert(events::sampler != nullptr && "only a sampler has a part of the slice withheld");
  events::sampler->look();
  if (allowance.branches < 0) branch_budget.ration(events::sampler->steps_to_next_look());
  if (allowance.calls < 0) {
    ++allowance.calls;  // the call starts afresh, and is charged again
    call_budget.ration(events::sampler->steps_to_next_look());
  }
  return true;
}

void renew_allowance_after_throw() {
  if (!call_budget.is_used_up()) call_budget.ration(events::sampler->steps_to_next_look());
}

void end_slice_at_next_call() { call_budget.spend_rest(); }

}  // namespace peep::vm
