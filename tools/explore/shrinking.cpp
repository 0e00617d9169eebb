// Delta debugging. Any subset of a schedule's deviations is a schedule, since one whose moment never comes is ignored.
#include "tools/explore/shrinking.h"

#include <algorithm>
#include <utility>

namespace peep::tools::explore {
namespace {

class Shrinker {
 public:
  Shrinker(Deviations failing, const Trial& trial, const std::function<bool()>& may_go_on)
      : best_(std::move(failing)), trial_(trial), may_go_on_(may_go_on) {}

  Deviations run() {
    for (size_t before = SIZE_MAX; best_.size() < before;) {
      before = best_.size();
      for (size_t length = best_.size(); length > 2; length = (length + 1) / 2) remove_stretches(length, length);
      // A switch away and the switch back often go only together.
      remove_stretches(2, 1);
      remove_stretches(1, 1);
      if (best_.size() > kFew) continue;
      try_each_alone();
      skip_middlemen();
      move_to_first_visits();
      if (best_.size() == before) remove_pairs();
    }
    return best_;
  }

 private:
  static constexpr size_t kFew = 32;

  bool adopt(const Deviations& candidate) {
    std::optional<Deviations> made = may_go_on_() ? trial_(candidate) : std::nullopt;
    if (made) best_ = std::move(*made);
    return made.has_value();
  }

  // From the end, where a change disturbs least.
  void remove_stretches(size_t length, size_t stride) {
    for (size_t end = best_.size(); end > 0 && may_go_on_();) {
      const size_t begin = end - std::min(end, length);
      Deviations candidate = best_;
      candidate.erase(candidate.begin() + begin, candidate.begin() + end);
      end = adopt(candidate) ? std::min(begin, best_.size()) : end - std::min(end, stride);
    }
  }

  void try_each_alone() {
    for (size_t i = 0; best_.size() > 2 && i < best_.size(); ++i) adopt({best_[i]});
  }

  // From A to B and from B to C becomes from A to C.
  void skip_middlemen() {
    for (size_t i = 0; i + 1 < best_.size(); ++i) {
      if (!best_[i].is_switch() || !best_[i + 1].is_switch()) continue;
      Deviations candidate = best_;
      candidate[i].action = candidate[i + 1].action;
      candidate.erase(candidate.begin() + i + 1);
      adopt(candidate);
    }
  }

  void remove_pairs() {
    for (size_t i = 0; i < best_.size(); ++i) {
      for (size_t j = i + 2; j < best_.size(); ++j) {
        Deviations candidate = best_;
        candidate.erase(candidate.begin() + j);
        candidate.erase(candidate.begin() + i);
        adopt(candidate);
      }
    }
  }

  // A race in the first round of a loop is easier to follow than one in the 7,000th.
  void move_to_first_visits() {
    for (size_t i = 0; i < best_.size(); ++i) {
      Deviations candidate = best_;
      if (std::exchange(candidate[i].at.visit, 1) > 1) adopt(candidate);
    }
  }

  Deviations best_;
  const Trial& trial_;
  const std::function<bool()>& may_go_on_;
};

}  // namespace

Deviations shrink(Deviations failing, const Trial& trial, const std::function<bool()>& may_go_on) {
  return Shrinker(std::move(failing), trial, may_go_on).run();
}

}  // namespace peep::tools::explore
