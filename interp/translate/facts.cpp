#include "interp/translate/facts.h"

#include <algorithm>

namespace peep::vm {

Fact Facts::of(uint32_t reg) const {
  const auto found = std::ranges::find(known_, reg, &std::pair<uint32_t, Fact>::first);
  return found != known_.end() ? found->second : Fact{};
}

void Facts::replace(uint32_t reg, Fact fact) {
  std::erase_if(known_, [&](const auto& entry) { return entry.first == reg; });
  if (fact == Fact{}) return;
  if (known_.size() == kMost) known_.erase(known_.begin());
  known_.emplace_back(reg, fact);
}

void Facts::add(uint32_t reg, Fact fact) {
  const Fact old = of(reg);
  fact.is_non_null |= old.is_non_null;
  if (!fact.is_exact && (fact.type == nullptr || old.is_exact || old.is_null_or(*fact.type))) {
    fact = {fact.is_non_null, old.is_exact, old.type};
  }
  set(reg, fact);
}

void Facts::meet(const Facts& other) {
  for (auto& [reg, fact] : known_) {
    const Fact theirs = other.of(reg);
    fact.is_non_null &= theirs.is_non_null;
    fact.is_exact &= theirs.exact_class() == fact.type;
    if (fact.type != nullptr && !theirs.is_null_or(*fact.type)) fact.type = nullptr;
  }
  std::erase_if(known_, [](const auto& entry) { return entry.second == Fact{}; });
}

}  // namespace peep::vm
