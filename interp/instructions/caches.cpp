#include "interp/instructions/caches.h"

#include <algorithm>

#include "vm/runtime/classes/loader.h"
#include "vm/runtime/engine.h"

namespace peep::vm {

DispatchEntry dispatch_cache[kCacheEntries];
uint64_t type_test_cache[kCacheEntries];
uint32_t boolean_array_id = 0;

void engine::clear_caches() {
  std::ranges::fill(dispatch_cache, DispatchEntry{});
  std::ranges::fill(type_test_cache, 0);
  for_each_class([](Class& cls) {
    cls.for_each_body([](const Body& body) { body.for_each_code([](Code& code) { code.forget_dead_classes(); }); });
  });
}

}  // namespace peep::vm
