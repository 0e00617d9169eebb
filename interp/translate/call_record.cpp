#include "interp/translate/call_record.h"

#include <algorithm>

namespace peep::vm {
namespace {

std::vector<uint32_t> path_of_call(std::span<const Code::Scope> scopes, uint8_t scope, uint16_t bci) {
  std::vector<uint32_t> path{bci};
  for (; scope != 0; scope = scopes[scope].caller) {
    const Body& body = *scopes[scope].body;
    path.insert(path.end(), {body.method.selector, body.version.number, scopes[scope].caller_bci});
  }
  return path;
}

}  // namespace

void CallRecord::add(Method& method, uint32_t receiver_class) {
  assert(!is_complete());
  auto target = std::ranges::find(targets_, &method, &Target::method);
  if (target == targets_.end()) target = targets_.insert(target, {&method, method.owner->id, receiver_class});
  if (target->receiver_class != receiver_class) target->receiver_class = 0;
  ++target->samples;
  ++samples_;
  for (; target != targets_.begin() && target[-1].samples < target->samples; --target) std::swap(target[-1], *target);
}

bool CallRecord::add_miss() {
  if (++misses_ < most_misses_) return false;
  targets_.clear();
  samples_ = misses_ = 0;
  most_misses_ *= 16;  // a few odd receivers must not have the method translated over and over
  return true;
}

void CallRecord::forget_dead_classes() {
  std::erase_if(targets_, [](const Target& target) { return class_table[target.owner] == nullptr; });
  samples_ = 0;
  for (Target& target : targets_) {
    samples_ += target.samples;
    if (class_table[target.receiver_class] == nullptr) target.receiver_class = 0;
  }
}

CallRecord& CallRecords::of(std::span<const Code::Scope> scopes, uint8_t scope, uint16_t bci) {
  std::shared_ptr<CallRecords>& all = scopes[0].body->call_records;
  if (all == nullptr) all = std::make_shared<CallRecords>();
  return all->records_[path_of_call(scopes, scope, bci)];
}

const CallRecord* CallRecords::find(std::span<const Code::Scope> scopes, uint8_t scope, uint16_t bci) {
  const CallRecords* all = scopes[0].body->call_records.get();
  if (all == nullptr) return nullptr;
  const auto found = all->records_.find(path_of_call(scopes, scope, bci));
  return found != all->records_.end() ? &found->second : nullptr;
}

void CallRecords::forget_dead_classes() {
  for (auto& [path, record] : records_) record.forget_dead_classes();
}

}  // namespace peep::vm
