// The smallest VM that satisfies the collector's contract. An object is a header (its serial number and its shape)
// followed by 32-bit words, some of which are slots.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "gc/heap.h"

namespace peep::gc::test {

using Id = uint32_t;  // Serial numbers count from 1, and 0 stands for null.

struct Shape {
  size_t slots = 0;
  size_t data_words = 0;               // After the last slot.
  size_t stride = 1;                   // Words from one slot to the next; those between are data.
  Strength strength = Strength::none;  // The referent is slot 0.

  [[nodiscard]] size_t words() const { return round_up(slots * stride + data_words, 2); }
  [[nodiscard]] size_t bytes() const { return kObjectAlignment + words() * sizeof(Ref); }
  [[nodiscard]] bool is_slot(size_t word) const { return word < slots * stride && word % stride == 0; }
  bool operator==(const Shape&) const = default;
};

inline Shape blob(size_t bytes) { return {.data_words = (bytes - kObjectAlignment) / sizeof(Ref)}; }

struct Header {
  Id id;
  uint16_t shape;  // From 1, so that zeroed memory is not an object.
  bool inactive;   // A reference object that has been enqueued.
  bool has_attached_root;
};

inline Header& header(Ref object) { return *reinterpret_cast<Header*>(address_of(object)); }
inline Id id_of(Ref object) { return object == Ref::null ? 0 : header(object).id; }
inline Ref* words_of(Ref object) { return reinterpret_cast<Ref*>(address_of(object) + sizeof(Header)); }

class MockModel {
 public:
  [[nodiscard]] const Shape& shape_of(Ref object) const { return shapes[header(object).shape]; }
  [[nodiscard]] Ref* slot(Ref object, size_t index) const { return words_of(object) + index * shape_of(object).stride; }

  [[nodiscard]] size_t size_of(Ref object) const { return shape_of(object).bytes(); }
  [[nodiscard]] bool is_valid_header(Ref object) const {
    return header(object).shape != 0 && header(object).shape < shapes.size();
  }

  template <class Visit>
  void for_each_slot(Ref object, Visit visit) {
    for_each_slot_in(object, address_of(object), address_of(object) + size_of(object), visit);
  }

  template <class Visit>
  void for_each_slot_in(Ref object, const std::byte* begin, const std::byte* end, Visit visit) {
    const Shape& shape = shape_of(object);
    const auto slots_before = [&](const std::byte* address) {
      const ptrdiff_t words = std::max<ptrdiff_t>(reinterpret_cast<const Ref*>(address) - words_of(object), 0);
      return std::min(shape.slots, (static_cast<size_t>(words) + shape.stride - 1) / shape.stride);
    };
    for (size_t i = slots_before(begin), last = slots_before(end); i < last; ++i) {
      ++slots_visited;
      visit(words_of(object) + i * shape.stride);
    }
  }

  [[nodiscard]] Strength strength_of(Ref object) const {
    const Strength strength = shape_of(object).strength;
    return strength == Strength::final && header(object).inactive ? Strength::none : strength;
  }
  [[nodiscard]] Ref* referent_slot(Ref object) const { return slot(object, 0); }
  [[nodiscard]] bool should_clear_soft(Ref object, size_t free_bytes) const {
    return soft_policy(id_of(object), free_bytes);
  }
  void enqueue(Ref reference) {
    header(reference).inactive = true;
    enqueued.push_back(id_of(reference));
    on_enqueue(reference);
  }

  static size_t weigh_roots(size_t count) { return count; }

  template <class Visit>
  void for_each_root(Collection kind, Visit visit) {
    for (Ref& root : roots) {
      visit(&root);
    }
    if (kind == Collection::partial) {
      for (auto& [owner, root] : attached_roots) {
        visit(&root);
      }
    }
  }

  template <class Visit>
  void for_each_attached_root(Ref object, Visit visit) {
    if (header(object).has_attached_root) {
      live_owners_.push_back(id_of(object));
      visit(&attached_roots.at(id_of(object)));
    }
  }

  template <class Survives>
  void sweep_weak_roots(Collection kind, Survives survives) {
    for (Ref& root : weak_roots) {
      if (!survives(&root)) {
        root = Ref::null;
      }
    }
    if (kind == Collection::full) {
      std::erase_if(attached_roots,
                    [&](const auto& entry) { return std::ranges::count(live_owners_, entry.first) == 0; });
      live_owners_.clear();
    }
  }

  void before_collection(Collection kind) const { on_before(kind); }
  void before_moving(const Fates& /*fates*/) const {}
  void after_collection(Collection kind, Ref first_young) const { on_after(kind, first_young); }

  std::vector<Shape> shapes{1};
  std::vector<Ref> roots = std::vector<Ref>(32);
  std::vector<Ref> weak_roots = std::vector<Ref>(8);
  std::map<Id, Ref> attached_roots;  // By owner. Like a class's statics, they stay until a full collection.
  std::vector<Id> enqueued;
  size_t slots_visited = 0;

  std::function<bool(Id, size_t)> soft_policy = [](Id, size_t) { return false; };
  std::function<void(Ref)> on_enqueue = [](Ref) {};
  std::function<void(Collection)> on_before = [](Collection) {};
  std::function<void(Collection, Ref)> on_after = [](Collection, Ref) {};

 private:
  std::vector<Id> live_owners_;
};

inline constexpr HeapOptions kVerified{.max_bytes = 64 * kMiB, .verify = true};

class MockVm : public MockModel {
 public:
  explicit MockVm(const HeapOptions& options = kVerified);
  ~MockVm();

  // Null when memory is out. Like any allocation, it invalidates references that are not in roots.
  Ref make(const Shape& shape);

  // Makes an object whose slot 0 holds roots[root], and puts it in that root. False when memory is out.
  bool prepend(size_t root, const Shape& shape);

  void store(Ref object, size_t index, Ref value);
  [[nodiscard]] Ref load(Ref object, size_t index) const { return *slot(object, index); }
  void attach(Ref owner, Ref value);

  void partial() { heap.collect(Collection::partial); }
  void full() { heap.collect(Collection::full); }

  [[nodiscard]] bool is_old(Ref object) const { return object < heap.first_young(); }
  [[nodiscard]] size_t used_bytes() const { return heap.total_bytes() - heap.free_bytes(); }
  [[nodiscard]] std::vector<Id> ids(Ref from = Ref::null) const;

  Heap<MockModel> heap;

 private:
  Id next_id_ = 1;
};

}  // namespace peep::gc::test

extern template class peep::gc::Heap<peep::gc::test::MockModel>;
