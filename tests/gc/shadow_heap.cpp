#include "tests/gc/shadow_heap.h"

#include <catch2/catch.hpp>

namespace peep::gc::test {

ShadowHeap::ShadowHeap(MockVm& vm) : vm_(vm) {
  vm.on_before = [this](Collection kind) { predict(kind); };
  vm.on_after = [this](Collection, Ref first_young) { compare(first_young); };
}

ShadowHeap::Snapshot ShadowHeap::take_snapshot() const {
  Snapshot snapshot;
  vm_.heap.walk(Ref::null, [&](Ref object) {
    Node node{vm_.shape_of(object), vm_.strength_of(object), vm_.is_old(object), {}};
    node.words.resize(node.shape.words());
    for (size_t i = 0; i < node.words.size(); ++i) {
      const Ref word = words_of(object)[i];
      node.words[i] = node.shape.is_slot(i) ? id_of(word) : static_cast<uint32_t>(word);
    }
    snapshot.nodes.emplace(id_of(object), std::move(node));
  });
  std::ranges::transform(vm_.roots, std::back_inserter(snapshot.roots), id_of);
  std::ranges::transform(vm_.weak_roots, std::back_inserter(snapshot.weak_roots), id_of);
  for (const auto& [owner, root] : vm_.attached_roots) {
    snapshot.attached_roots[owner] = id_of(root);
  }
  return snapshot;
}

void ShadowHeap::predict(Collection kind) {
  expected_ = take_snapshot();
  live_ = {0};
  discovered_.clear();
  expected_enqueued_.clear();
  vm_.enqueued.clear();

  std::vector<Id> roots = expected_.roots;
  if (kind == Collection::partial) {
    for (const auto& [owner, target] : expected_.attached_roots) {
      roots.push_back(target);
    }
    for (const auto& [id, node] : expected_.nodes) {
      if (node.old) {
        roots.push_back(id);
      }
    }
  }
  trace(roots, kind, true);
  process_references(kind);
  sweep(kind);
}

void ShadowHeap::trace(std::vector<Id> work, Collection kind, bool discover) {
  while (!work.empty()) {
    const Id id = work.back();
    work.pop_back();
    if (!live_.insert(id).second) {
      continue;
    }
    const Node& node = expected_.nodes.at(id);
    const bool strong = node.strength == Strength::none || !discover || (kind == Collection::partial && node.old) ||
                        (node.strength == Strength::soft && !vm_.soft_policy(id, 0));
    if (!strong) {
      discovered_.insert(id);
    }
    for (size_t i = strong ? 0 : 1; i < node.shape.slots; ++i) {
      work.push_back(node.words[i * node.shape.stride]);
    }
    if (expected_.attached_roots.contains(id)) {
      work.push_back(expected_.attached_roots.at(id));
    }
  }
}

std::vector<Id> ShadowHeap::references_to_dead(Strength strength) {
  std::vector<Id> found;
  for (const Id id : discovered_) {
    const Node& node = expected_.nodes.at(id);
    if (node.strength == strength && !live_.contains(node.words[0])) {
      found.push_back(id);
      expected_enqueued_.push_back(id);
    }
  }
  return found;
}

void ShadowHeap::process_references(Collection kind) {
  for (const Strength strength : {Strength::soft, Strength::weak, Strength::final, Strength::phantom}) {
    std::vector<Id> revived;
    for (const Id id : references_to_dead(strength)) {
      Node& node = expected_.nodes.at(id);
      if (strength == Strength::final) {
        node.strength = Strength::none;
        revived.push_back(node.words[0]);
      } else {
        node.words[0] = 0;
      }
    }
    trace(revived, kind, false);
  }
}

void ShadowHeap::sweep(Collection kind) {
  const auto is_dead = [this](const auto& entry) { return !live_.contains(entry.first); };
  expected_freed_ = 0;
  for (auto& [id, node] : expected_.nodes) {
    expected_freed_ += live_.contains(id) ? 0 : node.shape.bytes();
    node.old = kind == Collection::full || id <= last_aged_;
  }
  expected_total_freed_ += expected_freed_;
  std::erase_if(expected_.nodes, is_dead);
  if (kind == Collection::full) {
    std::erase_if(expected_.attached_roots, is_dead);
  }
  for (Id& root : expected_.weak_roots) {
    root = live_.contains(root) ? root : 0;
  }
  last_aged_ = *live_.rbegin();
}

void ShadowHeap::compare(Ref first_young) {
  vm_.heap.verify();
  REQUIRE(first_young == vm_.heap.first_young());

  std::vector<Id> survivors(std::next(live_.begin()), live_.end());
  REQUIRE(vm_.ids() == survivors);  // Serial numbers ascend, so this checks the order too.

  const Snapshot actual = take_snapshot();
  for (const auto& [id, node] : expected_.nodes) {
    if (actual.nodes.at(id) != node) {
      CHECK(actual.nodes.at(id).old == node.old);
      CHECK(actual.nodes.at(id).words == node.words);
      FAIL("object " << id << " is not as predicted");
    }
  }
  REQUIRE(actual.roots == expected_.roots);
  REQUIRE(actual.weak_roots == expected_.weak_roots);
  REQUIRE(actual.attached_roots == expected_.attached_roots);

  std::ranges::sort(vm_.enqueued);
  std::ranges::sort(expected_enqueued_);
  REQUIRE(vm_.enqueued == expected_enqueued_);

  REQUIRE(vm_.heap.counters().bytes_last_freed == expected_freed_);
  REQUIRE(vm_.heap.counters().bytes_total_freed == expected_total_freed_);
}

}  // namespace peep::gc::test
