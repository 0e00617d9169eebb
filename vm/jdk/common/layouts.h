// How the JDK's collections, buffers and cleaners keep what they hold, for those who read the heap. Nothing here loads
// a class.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "vm/runtime/classes/class.h"

namespace peep::vm::landmarks {

// Whether it is a collection or a map, the JDK's or anyone's.
bool is_collection(const Class& cls);

struct CollectionLayout {
  const Field* size = nullptr;
  const Field* slots = nullptr;  // the array, if it has one
  bool is_hashed = false;
  uint32_t slots_per_element = 1;
  // In place of a size, a ConcurrentHashMap has a count that it spreads over cells once threads contend for it.
  const Field* base_count = nullptr;
  const Field* counter_cells = nullptr;

  size_t count_elements(Object* collection) const;
  // The fewest that would hold so many.
  size_t slots_needed(size_t elements) const;
};
// For the JDK's own collections, and none of their other subclasses.
std::optional<CollectionLayout> collection_layout(const Class& cls);
// A set that is nothing but a map.
bool is_set_around_map(const Class& cls);
// The arrays of the boxes that valueOf shares.
std::vector<Array*> box_caches();

// What a phantom reference of the JDK's will run to clean up after its referent. Null if it has run, or for any other.
Object* pending_cleanup(Object* reference);

// The fields of a direct buffer that lead to whatever frees its memory: a cleaner, or the buffer that it is a view of.
std::vector<const Field*> buffer_owner_fields(const Class& cls);

}  // namespace peep::vm::landmarks
