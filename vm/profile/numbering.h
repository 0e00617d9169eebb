#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string_view>
#include <type_traits>
#include <unordered_map>

namespace peep::vm {

// Hashes a plain struct by its bytes.
struct BytesHash {
  template <class T>
  requires std::has_unique_object_representations_v<T> size_t operator()(const T& value) const {
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(&value), sizeof value});
  }
};

// Numbers its keys from 0 in the order that they first come, and keeps a value for each. Entries never move.
template <class Key, class Value, class Hash = BytesHash>
class Numbering {
 public:
  struct Entry {
    Key key;
    Value value;
  };

  uint32_t number_of(const Key& key) {
    const auto [found, is_new] = numbers_.try_emplace(key, entries_.size());
    if (is_new) entries_.push_back({key, {}});
    return found->second;
  }
  Value& operator[](const Key& key) { return entries_[number_of(key)].value; }
  Entry& at(uint32_t number) { return entries_[number]; }
  bool contains(const Key& key) const { return numbers_.contains(key); }

  size_t size() const { return entries_.size(); }
  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }

 private:
  std::unordered_map<Key, uint32_t, Hash> numbers_;
  std::deque<Entry> entries_;
};

// For state that threads may still use while the process exits, and that costs nothing until it is first used.
template <class T>
T& lasting() {
  static T& instance = *new T;
  return instance;
}

}  // namespace peep::vm
