#include "vm/instruments/heap/graph/heap_graph.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <memory>
#include <new>
#include <stdexcept>

#include "gc/space.h"
#include "stats/control/control_socket.h"
#include "stats/plumbing/spare_memory.h"
#include "vm/instruments/heap/graph/dominators.h"
#include "vm/instruments/heap/native/owners.h"
#include "vm/instruments/heap/walk/class_edges.h"
#include "vm/instruments/profiles/allocations.h"
#include "vm/instruments/profiles/births.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/java_model.h"

namespace peep::vm {
namespace {

static_assert(gc::Strength::none < gc::Strength::soft && gc::Strength::soft < gc::Strength::weak &&
              gc::Strength::weak < gc::Strength::final && gc::Strength::final < gc::Strength::phantom);

constexpr size_t kWorkBytesPerObject = 80;

class GraphSearch {
 public:
  GraphSearch(HeapGraph& graph, size_t objects, const Mark& since)
      : graph_(graph), since_(since), progress_("following references", objects) {
    const HeapFigures heap = heap_figures();
    const size_t words = (heap.total_bytes - heap.free_bytes) / gc::kObjectAlignment;
    base_ = static_cast<uint32_t>(gc::Space::top()) - words;
    // Only the pages that are written take memory.
    node_at_.reset(static_cast<uint32_t*>(std::calloc(words, sizeof(uint32_t))));
    if (!node_at_) throw std::bad_alloc();
    graph_.nodes.reserve(objects + 1);
    graph_.own_words.reserve(objects + 1);
    edges_.starts.reserve(objects + 2);
    edges_.targets.reserve(objects);
  }

  // Returns the edges that count for dominators.
  Successors run() {
    graph_.nodes.push_back({});
    graph_.own_words.push_back(0);
    edges_.starts.push_back(0);
    add_roots();
    for (; strength_ < kStrengths; ++strength_) {
      for (const HeapGraph::Node& entry : deferred_[strength_]) {
        const uint32_t node = reach(entry);
        if (node >= first_of_strength_) entries_.push_back(node);
      }
      for (; scanned_ < graph_.nodes.size(); ++scanned_) scan(graph_.nodes[scanned_].object);
      first_of_strength_ = graph_.strength_ends[strength_] = scanned_;
    }
    add_blocks();
    add_births();
    // Node 0's edges come first, and only now are they all known.
    if (edges_.targets.size() + entries_.size() >= UINT32_MAX)
      throw std::runtime_error("there are too many references");
    edges_.starts.push_back(edges_.targets.size());
    for (size_t node = 1; node < edges_.starts.size(); ++node) edges_.starts[node] += entries_.size();
    edges_.targets.insert(edges_.targets.begin(), entries_.begin(), entries_.end());
    return std::move(edges_);
  }

 private:
  // Of two paths that are equally short the earlier root wins, and a static field says the most.
  void add_roots() {
    add_class_roots(true);
    for_each_named_root([&](const Root& root) {
      if (!class_edges_.is_needless(root)) add_root(root.object, {nullptr, 0, root});
    });
    add_class_roots(false);
  }

  void add_class_roots(bool static_fields) {
    for_each_class([&](const Class& cls) {
      if (!class_edges_.is_permanent(cls)) return;
      class_edges_.for_each_edge(cls, [&](Ref target, uint32_t how) {
        if ((how < via::kConstant) == static_fields) add_root(target, {&cls, how, {}});
      });
    });
  }

  void add_root(Ref object, const GraphRoot& root) {
    if (object == Ref::null || node_of(object) != 0) return;
    entries_.push_back(reach({object, 0, static_cast<uint32_t>(graph_.roots.size())}));
    graph_.roots.push_back(root);
  }

  void add_blocks() {
    for (const auto& [address, block] : off_heap_blocks()) {
      const Ref owner = block_owners_.owner_of(block);
      if (owner != Ref::null && block.number >= since_.first_block) graph_.blocks.push_back({node_of(owner), &block});
    }
    std::ranges::sort(graph_.blocks, {}, [](const HeapGraph::OwnedBlock& owned) { return owned.block->number; });
  }

  void add_births() {
    if (!are_births_recorded) return;
    graph_.birth_places.resize(graph_.nodes.size(), HeapGraph::kUnrecorded);
    auto& rows = lasting<AllocationRows>();
    for (const Birth& birth : births) {
      if (const uint32_t node = node_of(birth.object)) graph_.birth_places[node] = rows.at(birth.row).key.place;
    }
  }

  uint32_t& node_of(Ref object) { return node_at_.get()[static_cast<uint32_t>(object) - base_]; }

  uint32_t reach(const HeapGraph::Node& way) {
    uint32_t& node = node_of(way.object);
    if (node == 0) {
      node = graph_.nodes.size();
      graph_.nodes.push_back(way);
    }
    return node;
  }

  // An edge into a stronger part of the graph keeps nothing alive that would otherwise die.
  void follow(Ref target, uint32_t how) {
    if (target == Ref::null) return;
    const uint32_t node = reach({target, scanned_, how});
    if (node >= first_of_strength_) edges_.targets.push_back(node);
  }

  // The queue tells what is coming: first fetch an object, and later the entries of what it refers to.
  void prefetch_ahead() {
    constexpr uint32_t kDistance = 8;
    if (scanned_ + 2 * kDistance >= graph_.nodes.size()) return;
    __builtin_prefetch(graph_.object(scanned_ + 2 * kDistance));
    Object* soon = graph_.object(scanned_ + kDistance);
    for (uint64_t bits = shapes[soon->class_id].reference_map; bits != 0; bits &= bits - 1) {
      const Ref target = soon->address<Ref>(0)[std::countr_zero(bits)];
      if (target != Ref::null) __builtin_prefetch(&node_of(target));
    }
  }

  void scan(Ref ref) {
    progress_.advance();
    prefetch_ahead();
    Object* object = object_at(ref);
    graph_.nodes[scanned_].class_id = object->class_id;
    edges_.starts.push_back(edges_.targets.size());
    graph_.own_words.push_back(ref >= since_.first_object ? shaped_size(object) / gc::kObjectAlignment : 0);
    block_owners_.consider(object);
    const auto strength = static_cast<size_t>(JavaModel::strength_of(ref));
    const Ref* weaker = strength > strength_ ? JavaModel::referent_slot(ref) : nullptr;
    const bool is_array = shapes[object->class_id].is_array();
    const Ref* const end = object->address<Ref>(shaped_size(object));
    JavaModel::for_each_slot(ref, [&](const Ref* slot) {
      constexpr int kSlotsAhead = 32;
      if (is_array && end - slot > kSlotsAhead && slot[kSlotsAhead] != Ref::null)
        __builtin_prefetch(&node_of(slot[kSlotsAhead]));
      if (*slot == Ref::null) return;
      const auto how = static_cast<uint32_t>(slot - object->address<Ref>(0));
      slot == weaker ? deferred_[strength].push_back({*slot, scanned_, how}) : follow(*slot, how);
    });
    follow(class_edges_.anchor(object->class_id), via::kClass);
    class_edges_.for_each_edge(object, follow_edge_);
    if (Continuation* continuation = unmounted_continuation_of(object)) {
      graph_.unmounted.for_each(*continuation, [&](const Root& held, uint32_t site) {
        if (!class_edges_.is_needless(held)) follow(held.object, via::kFrame + site);
      });
    }
  }

  HeapGraph& graph_;
  const Mark since_;
  stats::Progress progress_;
  BlockOwners block_owners_;
  const ClassEdges class_edges_;
  const ClassEdges::Visit follow_edge_ = [this](Ref target, uint32_t how) { follow(target, how); };
  uint32_t base_;
  std::unique_ptr<uint32_t, void (*)(void*)> node_at_{nullptr, std::free};  // for each word of the heap
  Successors edges_;
  std::vector<uint32_t> entries_;                                  // node 0's successors
  std::array<std::vector<HeapGraph::Node>, kStrengths> deferred_;  // referents, by strength
  size_t strength_ = 0;
  uint32_t first_of_strength_ = 1;
  uint32_t scanned_ = 1;
};

}  // namespace

HeapGraph::HeapGraph(size_t objects, const Mark& since, Extent extent) {
  stats::require_spare_memory(objects * kWorkBytesPerObject, fmt::format("analysing {} objects", objects));
  Successors edges = GraphSearch(*this, objects, since).run();
  if (extent == Extent::paths) return;
  dominators = immediate_dominators(std::move(edges));
  retained_bytes.resize(nodes.size());
  retained_off_heap.resize(nodes.size());
  for (const auto [node, block] : blocks) {
    retained_bytes[node] += block->bytes;
    retained_off_heap[node] += block->bytes;
  }
  for (uint32_t node = nodes.size() - 1; node > 0; --node) {
    retained_bytes[dominators[node]] += retained_bytes[node] += own_bytes(node);
    if (retained_off_heap[node] != 0) retained_off_heap[dominators[node]] += retained_off_heap[node];
  }
}

size_t HeapGraph::strength_of(uint32_t node) const {
  size_t strength = 0;
  while (node >= strength_ends[strength]) ++strength;
  return strength;
}

}  // namespace peep::vm
