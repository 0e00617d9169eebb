// Seeded random programs, with every collection checked against the shadow heap.
#include <catch2/catch.hpp>
#include <random>

#include "tests/gc/mock_vm.h"
#include "tests/gc/shadow_heap.h"

namespace peep::gc::test {
namespace {

class RandomProgram {
 public:
  RandomProgram(uint32_t seed, const HeapOptions& options) : random_(seed), vm_(options), shadow_(vm_) {
    vm_.soft_policy = [](Id id, size_t) { return id % 2 == 0; };
  }

  // Asks for a collection once in `collect_odds` steps.
  void run(size_t steps, size_t collect_odds) {
    for (size_t step = 0; step < steps; ++step) {
      if (below(collect_odds) == 0) {
        vm_.heap.collect(below(5) == 0 ? Collection::full : Collection::partial);
      }
      if (below(2) == 0) {
        allocate();
      } else {
        put(pick());
      }
      // Bounds the live data, and makes whole structures die at once.
      if (vm_.used_bytes() > kCrowded && below(200) == 0) {
        vm_.roots[below(vm_.roots.size())] = Ref::null;
      }
    }
    vm_.full();
    CHECK(vm_.heap.bytes_allocated() == bytes_);
    CHECK(vm_.heap.objects_allocated() == objects_);
    CHECK(bytes_ - vm_.heap.counters().bytes_total_freed == vm_.used_bytes());
  }

  [[nodiscard]] const HeapCounters& counters() const { return vm_.heap.counters(); }

 private:
  static constexpr size_t kCrowded = 128 * kKiB;

  size_t below(size_t bound) { return random_() % bound; }

  Shape random_shape() {
    const size_t roll = below(1000);
    if (roll < 2) {
      return {.slots = 4100 + 100 * below(3)};  // Several cards, and more than one slice of marking.
    }
    if (roll < 30) {
      return {.slots = 20 * below(8), .data_words = 31 * below(4), .stride = 1 + below(2)};
    }
    if (roll < 200) {
      return {.slots = 1 + below(2), .strength = static_cast<Strength>(1 + below(4))};
    }
    return {.slots = below(6), .data_words = below(3), .stride = 1 + below(2)};
  }

  void allocate() {
    const Shape shape = random_shape();
    const Ref object = vm_.make(shape);
    const auto is_zero = [](Ref word) { return word == Ref::null; };
    if (object == Ref::null || !std::all_of(words_of(object), words_of(object) + shape.words(), is_zero)) {
      FAIL("the allocation failed, or is not zeroed");
    }
    bytes_ += shape.bytes();
    ++objects_;
    for (size_t i = 0; i < shape.words(); ++i) {
      if (!shape.is_slot(i)) {
        words_of(object)[i] = advance(object, below(64) * kObjectAlignment);  // Data that looks like a reference.
      } else if (below(1 + shape.slots / 4) == 0) {
        words_of(object)[i] = pick();
      }
    }
    if (below(4) != 0) {
      put(object);
    }
  }

  // A reachable object, or null.
  Ref pick() {
    Ref object = below(20) == 0 ? vm_.weak_roots[below(vm_.weak_roots.size())] : vm_.roots[below(vm_.roots.size())];
    for (size_t hops = below(8); hops > 0 && object != Ref::null && vm_.shape_of(object).slots > 0; --hops) {
      const Ref next = vm_.load(object, below(vm_.shape_of(object).slots));
      object = next == Ref::null ? object : next;
    }
    return object;
  }

  void put(Ref value) {
    const size_t roll = below(100);
    const Ref holder = pick();
    if (roll < 3) {
      vm_.weak_roots[below(vm_.weak_roots.size())] = value;
    } else if (roll < 6 || holder == Ref::null) {
      vm_.roots[below(vm_.roots.size())] = value;
    } else if (roll < 7) {
      vm_.attach(holder, value);
    } else if (vm_.shape_of(holder).slots > 0) {
      vm_.store(holder, below(vm_.shape_of(holder).slots), value);
    }
  }

  std::mt19937 random_;
  MockVm vm_;
  ShadowHeap shadow_;
  uint64_t bytes_ = 0;
  uint64_t objects_ = 0;
};

TEST_CASE("Random programs match the shadow heap when they ask for collections") {
  const uint32_t seed = GENERATE(range(1U, 21U));
  CAPTURE(seed);
  RandomProgram program(seed, {.max_bytes = 16 * kMiB});
  program.run(20'000, 20 * seed);
  CHECK(program.counters().partial_count > 10);
  CHECK(program.counters().full_count > 1);
}

TEST_CASE("Random programs match the shadow heap when allocation triggers the collections") {
  const uint32_t seed = GENERATE(range(101U, 107U));
  CAPTURE(seed);
  RandomProgram program(seed, {.initial_bytes = 64 * kKiB, .max_bytes = 4 * kMiB});
  program.run(200'000, 50'000);
  CHECK(program.counters().partial_count > 4);
}

TEST_CASE("Random programs match the shadow heap under stress") {
  const uint32_t interval = GENERATE(1U, 2U, 7U, 50U);
  CAPTURE(interval);
  RandomProgram program(200 + interval, {.max_bytes = 4 * kMiB, .stress_interval = interval, .verify = true});
  program.run(4'000, 1'000);
  CHECK(program.counters().partial_count > 1'500 / interval);
}

}  // namespace
}  // namespace peep::gc::test
