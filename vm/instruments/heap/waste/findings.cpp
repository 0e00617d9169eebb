#include "vm/instruments/heap/waste/findings.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "stats/control/control_socket.h"
#include "vm/jdk/common/layouts.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/objects/shape.h"

namespace peep::vm {
namespace {

using Kind = Finding::Kind;

struct ClassTraits {
  std::optional<landmarks::CollectionLayout> collection;
  bool is_set_around_map = false;
  bool is_string = false;
};

// A string or an array, by what makes two equal.
struct Value {
  uint32_t class_id;
  int32_t length;  // two strings can have the same bytes in different encodings
  std::string_view bytes;

  bool operator==(const Value&) const = default;
};

class WasteFinder {
 public:
  WasteFinder(const HeapGraph& graph, const std::function<void(const Finding&)>& report)
      : graph_(graph), report_(report), end_(graph.strength_ends[static_cast<size_t>(gc::Strength::soft)]) {
    for_each_class([&](const Class& cls) {
      if (!cls.loader->is_boot()) return;
      traits_[cls.id] = {landmarks::collection_layout(cls), landmarks::is_set_around_map(cls), string_class.is(cls)};
    });
    for (Array* cache : landmarks::box_caches())
      shared_boxes_.insert(cache->data<Ref>(), cache->data<Ref>() + cache->length);
  }

  void run() {
    find_own_arrays();
    stats::Progress progress("looking for waste", end_);
    for (uint32_t node = 1; node < end_; ++node, progress.advance()) {
      constexpr uint32_t kPrefetchDistance = 8;
      if (node + kPrefetchDistance < end_) __builtin_prefetch(graph_.object(node + kPrefetchDistance));
      if (const std::optional<landmarks::CollectionLayout>& layout = traits_of(node).collection) {
        look_at_collection(node, *layout);
      } else if (is_comparable(node)) {
        candidates_.push_back({static_cast<uint32_t>(std::hash<std::string_view>()(value_of(node).bytes)), node});
      } else if (is_number_[graph_.nodes[node].class_id] != 0) {
        look_at_box(node);
      }
    }
    find_equals();
  }

 private:
  struct Candidate {
    uint32_t hash, node;
  };

  const ClassTraits& traits_of(uint32_t node) const { return traits_[graph_.nodes[node].class_id]; }

  // The array of a string or a collection is a part of it, unless something nearer to a root has that array too.
  bool is_part_of_parent(uint32_t node) const {
    const ClassTraits& parent = traits_of(graph_.nodes[node].parent);
    return shapes[graph_.nodes[node].class_id].is_array() && (parent.is_string || parent.collection);
  }

  void find_own_arrays() {
    for (uint32_t node = 1; node < end_; ++node) {
      if (is_part_of_parent(node)) has_own_array_[graph_.nodes[node].parent] = true;
    }
  }

  bool is_comparable(uint32_t node) const {
    if (traits_of(node).is_string) return string_array(graph_.object(node)) != nullptr;
    return shapes[graph_.nodes[node].class_id].is_array() && !is_part_of_parent(node);
  }

  Value value_of(uint32_t node) const {
    Object* object = graph_.object(node);
    const bool is_string = traits_of(node).is_string;
    Array* array = is_string ? string_array(object) : as_array(object);
    const Shape& shape = shapes[array->class_id];
    return {object->class_id,
            is_string ? string_length(object) : array->length,
            {array->address<char>(shape.base_size), static_cast<size_t>(array->length) << shape.element_shift}};
  }

  void look_at_collection(uint32_t node, const landmarks::CollectionLayout& layout) {
    Object* object = graph_.object(node);
    Array* array = layout.slots != nullptr ? object->get<Array*>(layout.slots->offset) : nullptr;
    const size_t slots = array != nullptr ? array->length : 0, elements = layout.count_elements(object);
    const size_t array_bytes = has_own_array_[node] && array != nullptr ? shaped_size(array) : 0;
    if (elements == 0) {
      const uint32_t parent = graph_.nodes[node].parent;
      const bool is_in_set = traits_of(parent).is_set_around_map;
      return report_({Kind::empty_collections, is_in_set ? parent : node,
                      shaped_size(object) + array_bytes + (is_in_set ? shaped_size(graph_.object(parent)) : 0)});
    }
    // A collection that has only just doubled is not to blame.
    const size_t needed = layout.slots_needed(elements);
    if (array_bytes == 0 || 2 * needed >= slots || Array::size_for(sizeof(Ref), needed) == array_bytes) return;
    report_({.kind = Kind::sparse_collections,
             .node = node,
             .saving = array_bytes - Array::size_for(sizeof(Ref), needed),
             .used_slots = elements * layout.slots_per_element,
             .slots = slots});
  }

  // The value would take the place of the reference.
  void look_at_box(uint32_t node) {
    Object* object = graph_.object(node);
    const Type type = boxed_type(object);
    is_number_[object->class_id] = type != Type::reference && type != Type::z && type != Type::c ? 1 : 0;
    if (is_number_[object->class_id] == 0 || shared_boxes_.contains(gc::ref_of(object))) return;
    report_({Kind::boxed_numbers, node, shaped_size(object) + sizeof(Ref) - size_of(type)});
  }

  // Of equal objects the nearest to a root would stay.
  void find_equals() {
    struct Entry {
      uint32_t hash = 0, first = 0, count = 0;
    };
    std::vector<Entry> table(std::bit_ceil(candidates_.size() * 3 / 2 + 1));
    const size_t mask = table.size() - 1;
    stats::Progress progress("comparing values", candidates_.size());
    for (size_t i = 0; i < candidates_.size(); ++i, progress.advance()) {
      constexpr size_t kPrefetchDistance = 8;
      if (i + kPrefetchDistance < candidates_.size())
        __builtin_prefetch(&table[candidates_[i + kPrefetchDistance].hash & mask]);
      const auto [hash, node] = candidates_[i];
      size_t at = hash & mask;
      while (table[at].count != 0 && (table[at].hash != hash || value_of(table[at].first) != value_of(node)))
        at = (at + 1) & mask;
      if (table[at].count++ == 0) table[at] = {hash, node, 1};
      candidates_[i].hash = at;
    }
    for (const auto [at, node] : candidates_) {
      const Entry& entry = table[at];
      if (entry.count == 1) continue;
      Object* object = graph_.object(node);
      const size_t bytes = shaped_size(object) + (has_own_array_[node] ? shaped_size(string_array(object)) : 0);
      report_({traits_of(node).is_string ? Kind::equal_strings : Kind::equal_arrays, node,
               node == entry.first ? 0 : bytes, entry.count});
    }
  }

  const HeapGraph& graph_;
  const std::function<void(const Finding&)>& report_;
  const uint32_t end_;
  std::vector<ClassTraits> traits_{class_id_limit()};
  std::vector<uint8_t> is_number_ = std::vector<uint8_t>(class_id_limit(), 1);  // until an instance shows otherwise
  std::unordered_set<Ref> shared_boxes_;
  std::vector<bool> has_own_array_ = std::vector<bool>(end_);
  std::vector<Candidate> candidates_;
};

}  // namespace

void find_waste(const HeapGraph& graph, const std::function<void(const Finding&)>& report) {
  WasteFinder(graph, report).run();
}

}  // namespace peep::vm
