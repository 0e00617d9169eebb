#include "interp/instructions/caches.h"

#include <algorithm>

namespace peep::vm {

DispatchEntry dispatch_cache[kCacheEntries];
uint64_t type_test_cache[kCacheEntries];
uint32_t boolean_array_id = 0;

void clear_answers() {
  std::ranges::fill(dispatch_cache, DispatchEntry{});
  std::ranges::fill(type_test_cache, 0);
}

}  // namespace peep::vm
