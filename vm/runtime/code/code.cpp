#include "vm/runtime/code/code.h"

#include <algorithm>

#include "vm/runtime/objects/object.h"

namespace peep::vm {

const Code::Site& Code::site_at(const void* address) const {
  assert(contains(address) && offset_of(address) >= sites.front().offset);
  auto site = std::ranges::upper_bound(sites, offset_of(address), {}, &Site::offset) - 1;
  while (has_only_arrived(address) && !site->starts_block()) --site;
  return *site;
}

void Code::forget_dead_classes() {
  for (const uint32_t offset : class_caches) {
    uint32_t& id = reinterpret_cast<uint32_t*>(words.data())[offset / sizeof(uint32_t)];
    // A call that has turned megamorphic counts there instead.
    if (id < kMaxClasses && class_table[id] == nullptr) id = 0;
  }
}

}  // namespace peep::vm
