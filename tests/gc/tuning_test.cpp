// Steering a running heap: the settings, the lock, trimming, and finding the object at an address.
#include <catch2/catch.hpp>

#include "tests/gc/mock_vm.h"

namespace peep::gc::test {
namespace {

// Checks that each object arrives zeroed, and leaves it dirty.
void scribble(MockVm& vm, size_t bytes) {
  const Shape shape = blob(kKiB);
  for (size_t i = 0; i < bytes / kKiB; ++i) {
    const Ref object = vm.make(shape);
    if (object == Ref::null || std::count(words_of(object), words_of(object) + shape.words(), Ref::null) !=
                                   static_cast<ptrdiff_t>(shape.words())) {
      FAIL("allocation " << i << " failed or was not zeroed");
    }
    std::fill_n(words_of(object), shape.words(), Ref{0xabababab});
  }
}

uint64_t collections_of(const MockVm& vm) { return vm.heap.counters().partial_count + vm.heap.counters().full_count; }

TEST_CASE("A locked heap grows instead of collecting, until it reaches its maximum") {
  MockVm vm({.max_bytes = 32 * kMiB});
  vm.heap.tune({.lock_count = 1});
  scribble(vm, 32 * kMiB);
  CHECK(collections_of(vm) == 0);
  CHECK(vm.heap.total_bytes() == 32 * kMiB);
  scribble(vm, 16 * kMiB);
  CHECK(collections_of(vm) == 1);

  vm.heap.tune({});
  scribble(vm, 32 * kKiB);
  CHECK(collections_of(vm) == 2);
}

TEST_CASE("A lock holds off stress collections, but not those that are asked for") {
  MockVm vm({.max_bytes = kMiB, .stress_interval = 1});
  vm.heap.tune({.lock_count = 1});
  scribble(vm, 10 * kKiB);
  CHECK(collections_of(vm) == 0);
  vm.full();
  CHECK(collections_of(vm) == 1);
}

TEST_CASE("The nursery takes the share of the heap that is set, at once") {
  MockVm vm({.initial_bytes = 10 * kMiB});
  vm.heap.tune({.collect_memory_percent = 10});
  CHECK(vm.heap.nursery_free_bytes() == kMiB);
  scribble(vm, 8 * kMiB);
  CHECK(vm.heap.counters().partial_count == 7);
  vm.heap.tune({});
  CHECK(vm.heap.nursery_free_bytes() == 4 * kMiB);
}

TEST_CASE("The heap stays within the allowed growth past the live data") {
  MockVm vm({.initial_bytes = kMiB});
  vm.roots[0] = vm.make(blob(20 * kMiB));
  vm.heap.tune({.allowed_memory_percent = 20});
  vm.full();
  for (size_t i = 0; i < 1000; ++i) {
    vm.roots[1 + i % 30] = vm.make(blob(256 * kKiB));
    REQUIRE(vm.heap.total_bytes() <= round_up(vm.heap.sizing().live_bytes() * 120 / 100, Mapping::kGranule));
  }
  CHECK(vm.heap.counters().full_count > 2);
  CHECK(vm.make(blob(100 * kMiB)) != Ref::null);  // It is no limit on live data.
}

TEST_CASE("Trimming at any point of a nursery keeps new objects zeroed and the counters in step") {
  MockVm vm({.initial_bytes = 256 * kKiB, .max_bytes = 16 * kMiB, .verify = true});
  vm.heap.tune({.lock_count = 1});
  scribble(vm, 8 * kMiB);
  vm.heap.tune({});
  vm.partial();
  CHECK(vm.heap.trim() > 7 * kMiB);
  CHECK(vm.heap.total_bytes() == 256 * kKiB);
  CHECK(vm.heap.trim() == 0);

  for (size_t kibibytes = 1; kibibytes < 150; ++kibibytes) {
    scribble(vm, kibibytes * kKiB);
    vm.heap.trim();
    scribble(vm, 9 * kKiB);
    const Boundaries at = vm.heap.boundaries();
    REQUIRE((at.top <= at.nursery_end && at.nursery_end <= at.capacity_end));
    vm.partial();
  }
  CHECK(vm.heap.bytes_allocated() - vm.heap.counters().bytes_total_freed == vm.used_bytes());
}

TEST_CASE("The object that covers a position is found in every age") {
  MockVm vm;
  for (size_t i = 0; i < 30; ++i) {
    vm.roots[i] = vm.make(blob(8 + i * i * 8));
    if (i == 14) vm.full();
    if (i == 22) vm.partial();
  }
  for (size_t i = 0; i < 30; ++i) {
    for (size_t offset = 0; offset < vm.size_of(vm.roots[i]); offset += kObjectAlignment) {
      REQUIRE(vm.heap.object_covering(advance(vm.roots[i], offset)) == vm.roots[i]);
    }
  }
}

TEST_CASE("Overhead is judged over windows of several collections") {
  constexpr uint64_t kMilli = 1'000'000;
  OverheadMeter meter;
  uint64_t now = 7000 * kMilli;
  uint64_t paused = 5000 * kMilli;
  meter.begin_window(now, paused);
  const auto collections_until_exceeded = [&](uint64_t run_millis, uint64_t pause_millis) {
    for (int count = 1; count <= 1000; ++count) {
      now += (run_millis + pause_millis) * kMilli;
      paused += pause_millis * kMilli;
      if (meter.exceeds(50, now, paused)) return count;
    }
    return 0;
  };
  CHECK(collections_until_exceeded(50, 50) == 0);
  CHECK(collections_until_exceeded(1, 1000) == 5);
  CHECK(collections_until_exceeded(1, 4) == 50);
}

}  // namespace
}  // namespace peep::gc::test
