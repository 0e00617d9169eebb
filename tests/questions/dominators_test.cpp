#include "vm/instruments/heap/graph/dominators.h"

#include <catch2/catch.hpp>
#include <random>

namespace peep::vm {
namespace {

using Lists = std::vector<std::vector<uint32_t>>;

std::vector<uint32_t> dominators_of(const Lists& lists) {
  Successors graph{{0}, {}};
  for (const std::vector<uint32_t>& list : lists) {
    graph.targets.insert(graph.targets.end(), list.begin(), list.end());
    graph.starts.push_back(graph.targets.size());
  }
  return immediate_dominators(std::move(graph));
}

void visit_without(const Lists& lists, uint32_t removed, uint32_t node, std::vector<bool>& seen) {
  if (node == removed || seen[node]) return;
  seen[node] = true;
  for (const uint32_t next : lists[node]) visit_without(lists, removed, next, seen);
}

// A node dominates what is lost without it, and the nearest dominator is the one that loses least.
std::vector<uint32_t> dominators_by_definition(const Lists& lists) {
  std::vector<uint32_t> nearest(lists.size());
  std::vector<size_t> least_lost(lists.size(), SIZE_MAX);
  for (uint32_t removed = 0; removed < lists.size(); ++removed) {
    std::vector<bool> seen(lists.size());
    visit_without(lists, removed, 0, seen);
    const size_t lost = std::count(seen.begin(), seen.end(), false);
    for (uint32_t node = 0; node < lists.size(); ++node) {
      if (seen[node] || node == removed || lost >= least_lost[node]) continue;
      least_lost[node] = lost;
      nearest[node] = removed;
    }
  }
  return nearest;
}

TEST_CASE("dominators of random graphs agree with the definition") {
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    Lists lists(1 + random() % 40);
    const uint32_t reach = 1 + random() % 8;  // a small one makes the graph deep
    for (uint32_t node = 1; node < lists.size(); ++node) {
      lists[node - 1 - random() % std::min(node, reach)].push_back(node);
    }
    for (size_t extra = random() % (2 * lists.size()); extra > 0; --extra) {
      lists[random() % lists.size()].push_back(random() % lists.size());
    }
    for (std::vector<uint32_t>& list : lists) std::shuffle(list.begin(), list.end(), random);
    REQUIRE(dominators_of(lists) == dominators_by_definition(lists));
  }
}

TEST_CASE("a long doubly linked list whose items the root holds too needs no deep stack and no quadratic time") {
  constexpr uint32_t kLength = 300'000;
  Lists lists(2 * kLength + 1);
  std::vector<uint32_t> expected(lists.size());
  lists[0].push_back(1);
  for (uint32_t link = 1; link <= kLength; ++link) {
    lists[link] = {link < kLength ? link + 1 : 1, link - 1, kLength + link};
    lists[0].push_back(kLength + link);
    expected[link] = link - 1;
  }
  CHECK((dominators_of(lists) == expected));
}

}  // namespace
}  // namespace peep::vm
