#include <catch2/catch.hpp>

#include "tests/gc/mock_vm.h"

namespace peep::gc::test {
namespace {

TEST_CASE("An empty heap can be collected") {
  MockVm vm;
  vm.partial();
  vm.full();
  CHECK(vm.used_bytes() == 0);
}

TEST_CASE("A survivor stays young for one more cycle, and only a full collection frees it once it is old") {
  MockVm vm;
  vm.roots[0] = vm.make({});
  vm.roots[1] = vm.make({});
  vm.partial();
  CHECK_FALSE(vm.is_old(vm.roots[1]));
  vm.roots[0] = Ref::null;
  vm.partial();
  CHECK(vm.is_old(vm.roots[1]));
  CHECK(vm.ids() == std::vector<Id>{2});
  vm.roots[1] = Ref::null;
  vm.partial();
  CHECK(vm.ids() == std::vector<Id>{2});
  vm.full();
  CHECK(vm.ids().empty());
}

TEST_CASE("A card stays dirty for just as long as it points at a young object") {
  MockVm vm;
  vm.roots[0] = vm.make({.slots = 1000});
  vm.full();
  const auto card = [&] { return card_table[card_of(vm.slot(vm.roots[0], 500))]; };
  CHECK(card() == Card::clean);
  vm.make({});
  const Ref young = vm.make({});
  vm.store(vm.roots[0], 500, young);
  vm.partial();
  CHECK(card() == Card::dirty);
  vm.partial();
  CHECK(card() == Card::clean);
  CHECK(id_of(vm.load(vm.roots[0], 500)) == 3);
  CHECK(vm.is_old(vm.load(vm.roots[0], 500)));
}

TEST_CASE("A promoted object's pointer to a younger one is remembered at its new address") {
  MockVm vm;
  vm.roots[0] = vm.make(blob(4 * kKiB));
  vm.roots[1] = vm.make({.slots = 1});
  vm.partial();
  const Ref young = vm.make({});
  vm.store(vm.roots[1], 0, young);
  vm.roots[0] = Ref::null;
  vm.partial();
  REQUIRE(vm.is_old(vm.roots[1]));
  REQUIRE_FALSE(vm.is_old(vm.load(vm.roots[1], 0)));
  vm.partial();
  CHECK(vm.ids() == std::vector<Id>{2, 3});
}

TEST_CASE("The range barrier dirties exactly the cards of its slots") {
  constexpr size_t kPerCard = kCardBytes / sizeof(Ref);
  MockVm vm;
  const Ref array = vm.roots[0] = vm.make({.slots = 6 * kPerCard});
  vm.full();
  const Ref* const second_card = reinterpret_cast<Ref*>(address_of(array)) + kPerCard;
  const auto dirty_cards = [&] {
    const Card* const cards = &card_table[card_of(address_of(array))];
    return std::count(cards, cards + 6, Card::dirty);
  };
  remember_range(second_card, 0);
  CHECK(dirty_cards() == 0);
  remember_range(second_card, kPerCard);
  CHECK(dirty_cards() == 1);
  remember_range(second_card - 1, kPerCard + 2);
  CHECK(dirty_cards() == 3);
}

TEST_CASE("A partial collection looks at neither the old generation nor the dead") {
  MockVm vm({.max_bytes = 64 * kMiB});
  vm.roots[0] = vm.make({.slots = 1'000'000});
  for (int i = 0; i < 100'000; ++i) {
    vm.prepend(1, {.slots = 2});
  }
  vm.full();
  for (int i = 0; i < 100'000; ++i) {
    vm.make({.slots = 2});
  }
  const Ref survivor = vm.make({.slots = 2});
  vm.store(vm.roots[0], 777'777, survivor);
  vm.slots_visited = 0;
  vm.partial();
  CHECK(vm.slots_visited == 1 + 2 + 2);  // The dirty slot, then the survivor's own to mark and to update.
}

TEST_CASE("A full collection touches only those slots of the dense prefix whose targets move") {
  constexpr size_t kNodes = 10'000;
  MockVm vm({.max_bytes = 64 * kMiB});
  for (size_t i = 0; i < kNodes; ++i) {
    vm.prepend(0, {.slots = 2});
  }
  vm.full();
  const Ref head = vm.roots[0];
  vm.make({});
  const Ref moving = vm.make({});
  vm.store(head, 1, moving);
  vm.slots_visited = 0;
  vm.full();
  CHECK(vm.slots_visited == 2 * kNodes + 1);
  CHECK(vm.roots[0] == head);
  CHECK(advance(vm.load(head, 1), 8) == moving);
}

TEST_CASE("A root that is reported twice is forwarded once") {
  struct Repeating : MockModel {
    void for_each_root(Collection kind, const std::function<void(Ref*)>& visit) {
      MockModel::for_each_root(kind, visit);
      MockModel::for_each_root(kind, visit);
    }
  } model;
  model.shapes.emplace_back();
  Heap heap(model, kVerified);
  for (Id id = 1; id <= 6; ++id) {
    const Ref object = ref_of(heap.allocate(8));
    header(object) = {.id = id, .shape = 1, .inactive = false, .has_attached_root = false};
    model.roots[(id - 1) / 2] = object;
  }
  heap.collect(Collection::full);
  CHECK(id_of(model.roots[2]) == 6);
}

TEST_CASE("A list of five million nodes needs no deep stack") {
  constexpr Id kNodes = 5'000'000;
  MockVm vm({.max_bytes = 256 * kMiB});
  vm.roots[1] = vm.make({});
  for (Id i = 0; i < kNodes; ++i) {
    vm.prepend(0, {.slots = 1});
  }
  vm.roots[1] = Ref::null;
  vm.full();
  Id expected = kNodes + 1;
  for (Ref node = vm.roots[0]; node != Ref::null && id_of(node) == expected; node = vm.load(node, 0)) {
    --expected;
  }
  CHECK(expected == 1);
  CHECK(vm.used_bytes() == kNodes * size_t{16});
}

TEST_CASE("A huge array keeps all of its elements through partial and full collections") {
  constexpr Id kElements = 2'000'000;
  MockVm vm({.max_bytes = 128 * kMiB, .verify = true});
  vm.roots[1] = vm.make({});
  vm.roots[0] = vm.make({.slots = kElements});
  for (Id i = 0; i < kElements; ++i) {
    vm.make({});
    const Ref element = vm.make({});
    vm.store(vm.roots[0], i, element);
  }
  vm.partial();
  vm.roots[1] = Ref::null;
  vm.full();
  Id intact = 0;
  for (Id i = 0; i < kElements; ++i) {
    intact += id_of(vm.load(vm.roots[0], i)) == 4 + 2 * i ? 1 : 0;
  }
  CHECK(intact == kElements);
}

TEST_CASE("The counters are current when the model hears that a collection has ended") {
  MockVm vm;
  std::vector<HeapCounters> seen;
  vm.on_after = [&](Collection, Ref) { seen.push_back(vm.heap.counters()); };
  vm.make(blob(24));
  vm.partial();
  vm.make(blob(56));
  vm.full();
  vm.full();
  REQUIRE(seen.size() == 3);
  CHECK(seen[0].partial_count == 1);
  CHECK(seen[0].bytes_last_freed == 24);
  CHECK(seen[0].partial_nanos == seen[0].last_nanos);
  CHECK(seen[0].max_partial_nanos == seen[0].last_nanos);
  CHECK(seen[1].bytes_last_freed == 56);
  CHECK(seen[2].full_count == 2);
  CHECK(seen[2].bytes_total_freed == 80);
  CHECK(seen[2].full_nanos == seen[1].last_nanos + seen[2].last_nanos);
  CHECK(seen[2].max_full_nanos == std::max(seen[1].last_nanos, seen[2].last_nanos));
}

}  // namespace
}  // namespace peep::gc::test
