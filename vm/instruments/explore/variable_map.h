#pragma once

#include <unordered_map>

#include "gc/fates.h"
#include "vm/instruments/subject/variables.h"

namespace peep::vm::explore {

// Keeps something for each of some variables, and lets their objects die.
template <class T>
class VariableMap {
 public:
  bool empty() const { return entries_.empty(); }
  size_t size() const { return entries_.size(); }
  void clear() { entries_.clear(); }

  T& operator[](const Variable& variable) { return entries_[key_of(variable)]; }
  T* find(const Variable& variable) {
    const auto found = entries_.find(key_of(variable));
    return found != entries_.end() ? &found->second : nullptr;
  }
  void erase(const Variable& variable) { entries_.erase(key_of(variable)); }
  void erase_all_of(const Object* object) {
    const uint64_t first = key_of(gc::ref_of(object), 0);
    std::erase_if(entries_, [&](const auto& entry) { return entry.first >> kOffsetBits == first >> kOffsetBits; });
  }

  // `visit` sees what is kept for each variable that lives on.
  template <class Visit>
  void follow(const gc::Fates& fates, Visit visit) {
    std::unordered_map<uint64_t, T> moved;
    moved.reserve(entries_.size());
    while (!entries_.empty()) {
      auto node = entries_.extract(entries_.begin());
      if (node.key() >= kInHeap) {
        const Ref object = fates.destination(static_cast<Ref>(node.key() >> kOffsetBits));
        if (object == Ref::null) continue;
        node.key() = key_of(object, node.key() % (uint64_t{1} << kOffsetBits));
      }
      visit(node.mapped());
      moved.insert(std::move(node));
    }
    entries_ = std::move(moved);
  }

 private:
  // Offsets of 2 GiB or more wrap around, so the users must cope with two variables that share a key.
  static constexpr unsigned kOffsetBits = 31;
  static constexpr uint64_t kInHeap = uint64_t{1} << 63;

  static uint64_t key_of(Ref object, uint64_t offset) {
    return kInHeap | static_cast<uint64_t>(object) << kOffsetBits | offset % (uint64_t{1} << kOffsetBits);
  }
  static uint64_t key_of(const Variable& variable) {
    return variable.object != nullptr ? key_of(gc::ref_of(variable.object), variable.offset())
                                      : reinterpret_cast<uint64_t>(variable.address);
  }

  std::unordered_map<uint64_t, T> entries_;
};

}  // namespace peep::vm::explore
