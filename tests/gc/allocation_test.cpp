#include <catch2/catch.hpp>
#include <cstring>

#include "tests/gc/mock_vm.h"

namespace peep::gc::test {
namespace {

using Catch::Contains;

TEST_CASE("Objects are adjacent, and counted at once") {
  MockVm vm;
  const Ref first = vm.make(blob(8));
  const Ref second = vm.make(blob(40));
  CHECK(address_of(second) == address_of(first) + 8);
  CHECK(vm.heap.objects_allocated() == 2);
  CHECK(vm.heap.bytes_allocated() == 48);
  CHECK(vm.heap.free_bytes() == vm.heap.total_bytes() - 48);

  CHECK(try_allocate(size_t{1} << 40) == nullptr);
  CHECK(vm.heap.objects_allocated() == 2);
}

TEST_CASE("Memory is zero when it is reused, also after the heap has shrunk") {
  MockVm vm({.initial_bytes = 64 * kKiB, .max_bytes = 8 * kMiB});
  size_t nonzero_bytes = 0;
  for (size_t round = 0; round < 300; ++round) {
    const size_t payload = round % 50 == 0 ? 3 * kMiB : 8 * (round * round % 5000);
    auto* const data = reinterpret_cast<char*>(words_of(vm.make(blob(payload + 8))));
    nonzero_bytes += payload - static_cast<size_t>(std::count(data, data + payload, 0));
    std::memset(data, 0xff, payload);
    if (round % 70 == 0) {
      vm.full();
    }
  }
  CHECK(nonzero_bytes == 0);
}

TEST_CASE("A walk covers an object and all younger ones, garbage included") {
  MockVm vm;
  CHECK(vm.ids().empty());
  vm.roots[0] = vm.make({});
  vm.make({});
  vm.roots[1] = vm.make({});
  vm.make({});
  CHECK(vm.ids() == std::vector<Id>{1, 2, 3, 4});
  CHECK(vm.ids(vm.roots[1]) == std::vector<Id>{3, 4});
  vm.partial();
  vm.make({});
  CHECK(vm.ids() == std::vector<Id>{1, 3, 5});
  CHECK(vm.ids(vm.roots[1]) == std::vector<Id>{3, 5});
}

TEST_CASE("Stress collects at every Nth allocation, and some of those collections are full") {
  MockVm vm({.stress_interval = 3, .stress_full_interval = 10});
  for (int i = 0; i < 300; ++i) {
    vm.make({});
  }
  CHECK(vm.heap.counters().partial_count == 90);
  CHECK(vm.heap.counters().full_count == 10);
}

TEST_CASE("Stress poisons freed memory") {
  MockVm vm({.stress_interval = 1000});
  const std::byte* const stale = address_of(vm.make(blob(64)));
  vm.partial();
  CHECK(std::count(stale, stale + 64, Space::kPoison) == 64);
}

TEST_CASE("Impossible sizes are refused with a message") {
  CHECK_THROWS_WITH(MockVm({.max_bytes = 100}), Contains("-Xmx") && Contains("at least 64 KiB"));
  CHECK_THROWS_WITH(MockVm({.max_bytes = kAddressLimit}), Contains("-Xmx") && Contains("at most"));
  CHECK_THROWS_WITH(MockVm({.initial_bytes = 2 * kMiB, .max_bytes = kMiB}), Contains("-Xms") && Contains("larger"));
}

TEST_CASE("A second heap is refused, and leaves the first intact") {
  MockVm vm;
  vm.make({});
  CHECK_THROWS_WITH(MockVm(), Contains("one heap"));
  vm.make({});
  CHECK(vm.ids() == std::vector<Id>{1, 2});
}

TEST_CASE("The heap goes elsewhere when its first choice of address is taken") {
  const Mapping obstacle = Mapping::within_reach_of_refs(kMiB);
  MockVm vm;
  vm.roots[0] = vm.make({});
  CHECK(address_of(vm.roots[0]) != obstacle.as<std::byte>());
  vm.full();
  CHECK(id_of(vm.roots[0]) == 1);
}

#ifndef __SANITIZE_ADDRESS__  // The sanitizer owns these addresses.
TEST_CASE("References with the top bit set are collected like any other") {
  const Mapping obstacle = Mapping::within_reach_of_refs(12'000 * kMiB);
  MockVm vm({.max_bytes = 1024 * kMiB, .verify = true});
  vm.roots[0] = vm.make({.slots = 1});
  REQUIRE(static_cast<uint32_t>(vm.roots[0]) >= 0x8000'0000);
  vm.full();
  vm.make({});
  const Ref young = vm.make({});
  vm.store(vm.roots[0], 0, young);
  vm.partial();
  CHECK(vm.ids() == std::vector<Id>{1, 3});
  CHECK(id_of(vm.load(vm.roots[0], 0)) == 3);
}
#endif

}  // namespace
}  // namespace peep::gc::test
