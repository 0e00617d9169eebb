#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "vm/instruments/heap/native/blocks.h"

namespace peep::vm {

// Finds the object for which each block is kept: the one whose cleaner will free it, or else the youngest that has its
// handle in a field. Addresses are used again, so an older one may be left from a block that has gone.
class BlockOwners {
 public:
  BlockOwners();

  // For each reachable object.
  void consider(Object* object) {
    std::optional<Fields>& fields = by_class_[object->class_id];
    if (!fields || fields->matter) examine(object);
  }

  // Null if there is none.
  Ref owner_of(const OffHeapBlock& block) const { return claims_.at(block.handle).second; }

 private:
  struct Fields {
    bool matter = false;
    std::vector<uint32_t> longs{};
    std::vector<const Field*> buffer_owners{};
  };

  const Fields& fields_of(const Class& cls);
  void examine(Object* object);
  void claim(Object* knowing, Ref owner, bool is_cleaned);

  std::vector<std::optional<Fields>> by_class_;
  // By handle: whether the owner has a cleaner for it, and the owner.
  std::unordered_map<uintptr_t, std::pair<bool, Ref>> claims_;
  uintptr_t lowest_ = UINTPTR_MAX, highest_ = 0;
};

}  // namespace peep::vm
