#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <deque>
#include <functional>
#include <type_traits>
#include <vector>

namespace peep::vm {

// Hashes a plain struct by its words.
struct WordsHash {
  template <class T>
  requires std::has_unique_object_representations_v<T> size_t operator()(const T& value) const {
    uint64_t hash = 0;
    for (const uint32_t word : std::bit_cast<std::array<uint32_t, sizeof(T) / sizeof(uint32_t)>>(value)) {
      hash = (std::rotl(hash, 32) ^ word) * 0x9E3779B97F4A7C15;
    }
    return hash >> 32;
  }
};

// Numbers its keys from 0 in the order that they first come, and keeps a value for each. Entries never move.
// A large profile has millions, so its index is a flat array and not a node for each.
template <class Key, class Value, class Hash = WordsHash>
class Numbering {
 public:
  struct Entry {
    Key key;
    Value value;
  };

  uint32_t number_of(const Key& key) {
    if (2 * entries_.size() >= index_.size()) grow();
    const auto hash = static_cast<uint32_t>(Hash{}(key));
    IndexEntry& found = index_[find(key, hash)];
    if (found.count == 0) {
      entries_.push_back({key, {}});
      found = {hash, static_cast<uint32_t>(entries_.size())};
    }
    return found.count - 1;
  }
  Value& operator[](const Key& key) { return entries_[number_of(key)].value; }
  Entry& at(uint32_t number) { return entries_[number]; }
  bool contains(const Key& key) const { return index_[find(key, Hash{}(key))].count != 0; }

  size_t size() const { return entries_.size(); }
  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }

 private:
  struct IndexEntry {
    uint32_t hash;
    uint32_t count;  // the entry's number plus 1, or 0 for none
  };

  size_t find(const Key& key, uint32_t hash) const {
    for (size_t at = hash;; ++at) {
      const IndexEntry& entry = index_[at &= index_.size() - 1];
      if (entry.count == 0 || (entry.hash == hash && entries_[entry.count - 1].key == key)) return at;
    }
  }

  void grow() {
    std::vector<IndexEntry> larger(2 * index_.size());
    for (const IndexEntry& entry : index_) {
      if (entry.count == 0) continue;
      size_t at = entry.hash;
      while (larger[at &= larger.size() - 1].count != 0) ++at;
      larger[at] = entry;
    }
    index_ = std::move(larger);
  }

  std::vector<IndexEntry> index_ = std::vector<IndexEntry>(16);
  std::deque<Entry> entries_;
};

// For state that threads may still use while the process exits, and that costs nothing until it is first used.
template <class T>
T& lasting() {
  static T& instance = *new T;
  return instance;
}

}  // namespace peep::vm
