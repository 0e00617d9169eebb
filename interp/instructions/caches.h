// Answers that depend only on a class id, in direct-mapped tables. A miss is answered by the VM and then stored.
// They stand in for vtables, interface tables and per-site type caches, so linking a class builds nothing.
#pragma once

#include <cstdint>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

constexpr uint32_t kCacheEntries = 16384;

// `question` is a well-scattered number, so the classes that one site sees fall on neighbouring entries.
constexpr uint64_t cache_key(uint32_t class_id, uint32_t question) { return uint64_t{question} << 32 | class_id; }
constexpr uint32_t cache_index(uint32_t class_id, uint32_t question) { return (class_id + question) % kCacheEntries; }

struct DispatchEntry {
  uint64_t key;  // the receiver's class and the resolved method's selector
  Method* target;
};
extern DispatchEntry dispatch_cache[kCacheEntries] __attribute__((visibility("hidden")));

// An entry is its key, plus Cached::no if the answer is no.
extern uint64_t type_test_cache[kCacheEntries] __attribute__((visibility("hidden")));

enum class Cached : uint64_t { yes = 0, no = 1U << 31 };  // anything else is a miss

// "Is it an instance of this class?" and "May it be stored in an array of this class?"
constexpr uint32_t instance_test(uint32_t class_id) { return class_id * 0x9E3779B1U; }
constexpr uint32_t element_test(uint32_t array_class_id) {
  return array_class_id * 0x9E3779B1U + instance_test(kMaxClasses + 4321);
}

inline Cached cached_test(uint32_t class_id, uint32_t question) {
  return Cached{type_test_cache[cache_index(class_id, question)] ^ cache_key(class_id, question)};
}

inline void cache_test(uint32_t class_id, uint32_t question, bool answer) {
  type_test_cache[cache_index(class_id, question)] =
      cache_key(class_id, question) | static_cast<uint64_t>(answer ? Cached::yes : Cached::no);
}

// Empties both tables.
void clear_answers();

// bastore serves both byte and boolean arrays. Set before the first one is translated.
extern uint32_t boolean_array_id __attribute__((visibility("hidden")));

}  // namespace peep::vm
