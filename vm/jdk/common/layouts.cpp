#include "vm/jdk/common/layouts.h"

#include <algorithm>
#include <bit>
#include <span>

#include "vm/jdk/common/patterns.h"
#include "vm/runtime/classes/loader.h"

namespace peep::vm::landmarks {
namespace {

const ClassPattern collection_interfaces[] = {"java/util/Collection", "java/util/Map"};

const ClassPattern plain_subclasses[] = {"java/util/LinkedHashMap", "java/util/Stack"};
const FieldPattern size_fields[] = {
    {"java/util/ArrayList", "size", "I"},     {"java/util/Vector", "elementCount", "I"},
    {"java/util/PriorityQueue", "size", "I"}, {"java/util/LinkedList", "size", "I"},
    {"java/util/HashMap", "size", "I"},       {"java/util/WeakHashMap", "size", "I"},
    {"java/util/Hashtable", "count", "I"},    {"java/util/IdentityHashMap", "size", "I"},
    {"java/util/TreeMap", "size", "I"}};
const FieldPattern list_slots[] = {{"java/util/ArrayList", "elementData", "[L*"},
                                   {"java/util/Vector", "elementData", "[L*"},
                                   {"java/util/PriorityQueue", "queue", "[L*"},
                                   {"java/util/ArrayDeque", "elements", "[L*"},
                                   {"java/util/concurrent/CopyOnWriteArrayList", "array", "[L*"}};
const FieldPattern hashed_slots[] = {{"java/util/HashMap", "table", "[L*"},
                                     {"java/util/WeakHashMap", "table", "[L*"},
                                     {"java/util/Hashtable", "table", "[L*"},
                                     {"java/util/concurrent/ConcurrentHashMap", "table", "[L*"}};
const FieldPattern map_count{"java/util/concurrent/ConcurrentHashMap", "baseCount", "J"};
const FieldPattern cell_count{"java/util/concurrent/ConcurrentHashMap$CounterCell", "value", "J"};
const FieldPattern map_cells{"java/util/concurrent/ConcurrentHashMap", "counterCells", "[L*"};
const FieldPattern paired_slots{"java/util/IdentityHashMap", "table", "[L*"};
const ClassPattern sets_around_maps[] = {"java/util/HashSet", "java/util/LinkedHashSet", "java/util/TreeSet"};

const FieldPattern box_cache_fields{"*Cache", "cache", "[Ljava/lang/*"};

const FieldPattern cleanable_action{"jdk/internal/ref/CleanerImpl$PhantomCleanableRef", "action", "L*"};
const FieldPattern cleaner_action{"jdk/internal/ref/Cleaner", "thunk", "L*"};
const FieldPattern next_cleaner{"jdk/internal/ref/Cleaner", "next", "L*"};

const FieldPattern buffer_owners[] = {{"java/nio/Direct*", "att", "L*"},
                                      {"java/nio/DirectByteBuffer", "cleaner", "L*"}};

const Field* first_declared(std::span<const FieldPattern> patterns, const Class& cls) {
  for (const FieldPattern& pattern : patterns) {
    if (const Field* field = pattern.find_in(cls)) return field;
  }
  return nullptr;
}

}  // namespace

bool is_collection(const Class& cls) {
  return std::ranges::any_of(cls.all_interfaces,
                             [](const Class* interface) { return matches_any(collection_interfaces, *interface); });
}

size_t CollectionLayout::count_elements(Object* collection) const {
  if (size != nullptr) return std::max(0, collection->get<int32_t>(size->offset));
  Array* array = collection->get<Array*>(slots->offset);
  if (array == nullptr) return 0;
  if (base_count == nullptr)
    return array->length - std::count(array->data<Ref>(), array->data<Ref>() + array->length, Ref::null);
  auto count = collection->get<int64_t>(base_count->offset);
  Array* cells = collection->get<Array*>(counter_cells->offset);
  for (int32_t i = 0; cells != nullptr && i < cells->length; ++i) {
    if (Object* cell = cells->at(i)) count += cell->get<int64_t>(cell_count.find_in(cell->cls())->offset);
  }
  return std::max<int64_t>(0, count);
}

// A table is a power of two, and at most three quarters full.
size_t CollectionLayout::slots_needed(size_t elements) const {
  return slots_per_element * (is_hashed ? std::bit_ceil((4 * elements + 2) / 3) : elements);
}

std::optional<CollectionLayout> collection_layout(const Class& cls) {
  if (matches_any(plain_subclasses, cls)) return collection_layout(*cls.super);
  const Field* size = first_declared(size_fields, cls);
  if (const Field* slots = first_declared(hashed_slots, cls))
    return CollectionLayout{size, slots, true, 1, map_count.find_in(cls), map_cells.find_in(cls)};
  if (const Field* slots = paired_slots.find_in(cls)) return CollectionLayout{size, slots, true, 2};
  const Field* slots = first_declared(list_slots, cls);
  return size != nullptr || slots != nullptr ? std::optional(CollectionLayout{size, slots}) : std::nullopt;
}

bool is_set_around_map(const Class& cls) { return matches_any(sets_around_maps, cls); }

std::vector<Array*> box_caches() {
  std::vector<Array*> caches;
  for (const auto& [name, cls] : boot_loader().classes) {
    const Field* field = box_cache_fields.find_in(*cls);
    if (field == nullptr || !field->is(acc::kStatic)) continue;
    if (Object* cache = object_at(*reinterpret_cast<Ref*>(field->static_address()))) caches.push_back(as_array(cache));
  }
  return caches;
}

Object* pending_cleanup(Object* reference) {
  const Class& cls = reference->cls();
  if (const Field* action = cleanable_action.find_in(cls)) return reference->get<Object*>(action->offset);
  const Field* action = cleaner_action.find_in(cls);
  if (action == nullptr || reference->get<Object*>(next_cleaner.find_in(cls)->offset) == reference) return nullptr;
  return reference->get<Object*>(action->offset);
}

std::vector<const Field*> buffer_owner_fields(const Class& cls) {
  std::vector<const Field*> fields;
  for (const FieldPattern& pattern : buffer_owners) {
    if (const Field* field = pattern.find_above(cls)) fields.push_back(field);
  }
  return fields;
}

}  // namespace peep::vm::landmarks
