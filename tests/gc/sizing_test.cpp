// Growth, shrinking, promotion policy and running out of memory.
#include <catch2/catch.hpp>
#include <random>

#include "tests/gc/mock_vm.h"

namespace peep::gc::test {
namespace {

constexpr Shape kNode{.slots = 1, .data_words = 13};  // 64 bytes

bool retain(MockVm& vm, size_t bytes) {
  for (size_t i = 0; i < bytes / kNode.bytes(); ++i) {
    if (!vm.prepend(0, kNode)) {
      return false;
    }
  }
  return true;
}

bool churn(MockVm& vm, size_t bytes) {
  for (size_t i = 0; i < bytes / kNode.bytes(); ++i) {
    if (vm.make(kNode) == Ref::null) {
      return false;
    }
  }
  return true;
}

TEST_CASE("Short-lived garbage neither grows the heap nor needs a full collection") {
  MockVm vm({.max_bytes = 1024 * kMiB});
  REQUIRE(churn(vm, 100 * kMiB));
  CHECK(vm.heap.total_bytes() == 8 * kMiB);
  CHECK(vm.heap.counters().partial_count == 24);
  CHECK(vm.heap.counters().full_count == 0);
}

TEST_CASE("The heap grows with the live data, and shrinks back to its initial size") {
  MockVm vm({.initial_bytes = 2 * kMiB, .max_bytes = 128 * kMiB});
  CHECK(vm.heap.total_bytes() == 2 * kMiB);
  REQUIRE(retain(vm, 100 * kMiB));
  CHECK(vm.heap.total_bytes() >= 100 * kMiB);
  CHECK(vm.heap.total_bytes() <= 128 * kMiB);
  CHECK(vm.heap.counters().full_count <= 3);

  vm.roots[0] = Ref::null;
  vm.full();
  CHECK(vm.heap.total_bytes() == 2 * kMiB);
  REQUIRE(retain(vm, 10 * kMiB));
  vm.full();
  vm.heap.verify();
  CHECK(vm.used_bytes() == 10 * kMiB);
}

TEST_CASE("Old garbage is collected long before the heap reaches its maximum") {
  MockVm vm({.max_bytes = 1024 * kMiB});
  size_t largest = 0;
  for (int round = 0; round < 40; ++round) {
    vm.roots[0] = vm.make(blob(10 * kMiB));
    vm.partial();
    vm.partial();
    REQUIRE(churn(vm, 5 * kMiB));
    largest = std::max(largest, vm.heap.total_bytes());
  }
  CHECK(vm.heap.counters().full_count > 0);
  CHECK(largest < 150 * kMiB);
}

TEST_CASE("Survivors are promoted at once while nearly all of them go on surviving, and no longer") {
  MockVm vm({.max_bytes = 32 * kMiB});
  const auto run_until_collection = [&](auto step) {
    for (const uint64_t count = vm.heap.counters().partial_count; vm.heap.counters().partial_count == count;) {
      step();
    }
  };
  const auto grow_list = [&] { vm.prepend(0, kNode); };
  const auto drop_garbage = [&] { vm.make(kNode); };
  run_until_collection(grow_list);
  CHECK_FALSE(vm.is_old(vm.load(vm.roots[0], 0)));
  vm.roots[1] = vm.make({});
  run_until_collection(drop_garbage);
  CHECK(vm.is_old(vm.roots[1]));

  for (int i = 0; i < 8; ++i) {
    run_until_collection(drop_garbage);
  }
  vm.roots[1] = vm.make({});
  run_until_collection(drop_garbage);
  CHECK_FALSE(vm.is_old(vm.roots[1]));
  vm.heap.verify();
}

// Returns the bytes allocated at each collection.
std::vector<uint64_t> replace_at_random(size_t max_bytes, size_t entries) {
  MockVm vm({.max_bytes = max_bytes});
  std::vector<uint64_t> points;
  vm.on_before = [&](Collection) { points.push_back(vm.heap.bytes_allocated()); };
  std::mt19937 random(1);
  vm.roots[0] = vm.make({.slots = entries});
  std::vector<Id> expected(entries);
  for (size_t i = 0; i < 10 * entries; ++i) {
    const size_t index = i < entries ? i : random() % entries;
    const Ref entry = churn(vm, 2 * kNode.bytes()) ? vm.make(kNode) : Ref::null;
    if (entry == Ref::null) {
      FAIL("out of memory");
    }
    vm.store(vm.roots[0], index, entry);
    expected[index] = id_of(entry);
  }
  vm.heap.verify();
  CHECK(std::equal(expected.begin(), expected.end(), vm.slot(vm.roots[0], 0),
                   [](Id id, Ref entry) { return id == id_of(entry); }));
  return points;
}

TEST_CASE("A busy program fits in 1.14 times its live data, and collects at the same points on every run") {
  constexpr size_t kEntries = 100'000;
  const size_t max_bytes = kEntries * (kNode.bytes() + sizeof(Ref)) * 113 / 100;  // Rounded up by the heap.
  const std::vector<uint64_t> first = replace_at_random(max_bytes, kEntries);
  CHECK(first == replace_at_random(max_bytes, kEntries));
}

TEST_CASE("A request above the maximum is refused without a collection") {
  MockVm vm({.max_bytes = kMiB});
  CHECK(vm.heap.allocate(kMiB + 8) == nullptr);
  CHECK(vm.heap.allocate(SIZE_MAX) == nullptr);
  CHECK(vm.heap.counters().partial_count + vm.heap.counters().full_count == 0);
  CHECK(vm.heap.objects_allocated() == 0);
}

TEST_CASE("One object can fill the whole heap") {
  MockVm vm({.max_bytes = 16 * kMiB, .verify = true});
  vm.make({});
  vm.roots[0] = vm.make(blob(16 * kMiB));
  REQUIRE(vm.roots[0] != Ref::null);
  CHECK(vm.heap.free_bytes() == 0);
  CHECK(vm.make({}) == Ref::null);
  CHECK(vm.ids() == std::vector<Id>{2});
}

TEST_CASE("The heap runs out only when full, and recovers") {
  const uint64_t stress_interval = GENERATE(0U, 500U);
  MockVm vm({.max_bytes = 2 * kMiB, .stress_interval = stress_interval, .verify = true});
  for (int round = 0; round < 3; ++round) {
    CHECK_FALSE(retain(vm, 3 * kMiB));
    CHECK(vm.used_bytes() == 2 * kMiB);
    vm.roots[0] = Ref::null;
    CHECK(churn(vm, 4 * kMiB));
  }
}

TEST_CASE("A heap with almost no room gives up instead of thrashing, and recovers") {
  MockVm vm({.max_bytes = 4 * kMiB, .futile_limit = 5});
  REQUIRE(retain(vm, 4 * kMiB - kKiB));
  vm.full();
  const uint64_t before = vm.heap.counters().full_count;
  CHECK_FALSE(churn(vm, kMiB));
  CHECK(vm.heap.counters().full_count - before == 5);
  CHECK(churn(vm, 2 * kKiB));  // Enough to report the error.
  vm.roots[0] = Ref::null;
  CHECK(churn(vm, 16 * kMiB));
}

TEST_CASE("A heap that is 99% full keeps running while partial collections suffice") {
  MockVm vm({.max_bytes = 4 * kMiB});
  REQUIRE(retain(vm, 4 * kMiB / 100 * 99));
  CHECK(churn(vm, 16 * kMiB));
  CHECK(vm.heap.counters().full_count <= 2);
}

}  // namespace
}  // namespace peep::gc::test
