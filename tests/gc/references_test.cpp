// Reference objects, weak roots and attached roots.
#include <catch2/catch.hpp>

#include "tests/gc/mock_vm.h"

namespace peep::gc::test {
namespace {

// Puts a reference object to roots[target] in roots[root], and returns its serial number.
Id refer(MockVm& vm, size_t root, Strength strength, size_t target) {
  vm.roots[root] = vm.make({.slots = 2, .strength = strength});
  vm.store(vm.roots[root], 0, vm.roots[target]);
  return id_of(vm.roots[root]);
}

Id referent(const MockVm& vm, size_t root) { return id_of(vm.load(vm.roots[root], 0)); }

TEST_CASE("A reference is cleared and enqueued once, when its referent dies") {
  const Strength strength = GENERATE(Strength::soft, Strength::weak, Strength::phantom);
  const Collection kind = GENERATE(Collection::partial, Collection::full);
  MockVm vm;
  vm.soft_policy = [](Id, size_t) { return true; };
  vm.make({});
  vm.roots[0] = vm.make({});
  const Id reference = refer(vm, 1, strength, 0);
  vm.heap.collect(kind);
  CHECK(referent(vm, 1) == 2);
  CHECK(vm.enqueued.empty());

  vm.roots[0] = Ref::null;
  vm.heap.collect(kind);
  CHECK(referent(vm, 1) == 0);
  CHECK(vm.ids() == std::vector{reference});
  vm.full();
  CHECK(vm.enqueued == std::vector{reference});
}

TEST_CASE("An unreachable reference is not enqueued") {
  MockVm vm;
  vm.roots[0] = vm.make({});
  refer(vm, 1, Strength::weak, 0);
  vm.roots[0] = vm.roots[1] = Ref::null;
  vm.full();
  CHECK(vm.enqueued.empty());
}

TEST_CASE("An old reference holds its referent strongly in a partial collection") {
  MockVm vm;
  refer(vm, 1, Strength::weak, 0);
  vm.full();
  const Ref young = vm.make({});
  vm.store(vm.roots[1], 0, young);
  vm.partial();
  CHECK(referent(vm, 1) == 2);
  vm.full();
  CHECK(referent(vm, 1) == 0);
}

TEST_CASE("A soft reference that the policy keeps also keeps weak references to its referent") {
  MockVm vm;
  vm.roots[0] = vm.make({});
  refer(vm, 1, Strength::weak, 0);
  refer(vm, 2, Strength::soft, 0);
  vm.roots[0] = Ref::null;
  vm.full();
  CHECK(referent(vm, 1) == 1);
  CHECK(referent(vm, 2) == 1);

  const size_t room = vm.heap.max_bytes() - vm.used_bytes();
  vm.soft_policy = [&](Id, size_t free_bytes) { return free_bytes == room; };
  vm.full();
  CHECK(referent(vm, 1) == 0);
  CHECK(referent(vm, 2) == 0);
}

TEST_CASE("Weak references clear before finalisation, and phantom references after it") {
  const Collection kind = GENERATE(Collection::partial, Collection::full);
  MockVm vm;
  vm.weak_roots[0] = vm.roots[0] = vm.make({});
  const Id phantom = refer(vm, 1, Strength::phantom, 0);
  const Id final = refer(vm, 2, Strength::final, 0);
  const Id weak = refer(vm, 3, Strength::weak, 0);
  vm.roots[0] = Ref::null;
  vm.heap.collect(kind);
  CHECK(vm.enqueued == std::vector{final, weak});
  CHECK(referent(vm, 2) == 1);
  CHECK(id_of(vm.weak_roots[0]) == 1);

  vm.roots[2] = Ref::null;
  vm.heap.collect(kind);
  CHECK(vm.enqueued == std::vector{final, weak, phantom});
  CHECK(vm.weak_roots[0] == Ref::null);
}

TEST_CASE("Finalisable objects that reach each other fall due together, and once") {
  MockVm vm;
  vm.roots[0] = vm.make({.slots = 1});
  vm.roots[1] = vm.make({.slots = 1});
  vm.store(vm.roots[0], 0, vm.roots[1]);
  vm.store(vm.roots[1], 0, vm.roots[0]);
  refer(vm, 2, Strength::final, 0);
  refer(vm, 3, Strength::final, 1);
  vm.roots[0] = vm.roots[1] = Ref::null;
  vm.full();
  CHECK(vm.enqueued.size() == 2);
  vm.full();
  CHECK(vm.enqueued.size() == 2);
  CHECK(vm.ids() == std::vector<Id>{1, 2, 3, 4});
}

TEST_CASE("enqueue sees new addresses, and its barriered stores hold") {
  MockVm vm;
  vm.roots[0] = vm.make(blob(kKiB));
  refer(vm, 1, Strength::weak, 0);
  vm.partial();
  vm.roots[0] = Ref::null;
  vm.roots[2] = vm.make({});
  vm.on_enqueue = [&](Ref reference) {
    CHECK(reference == vm.roots[1]);
    vm.store(reference, 1, vm.roots[2]);
    vm.roots[2] = Ref::null;
  };
  vm.partial();
  REQUIRE(vm.is_old(vm.roots[1]));
  vm.partial();
  CHECK(id_of(vm.load(vm.roots[1], 1)) == 3);
  CHECK(vm.ids() == std::vector<Id>{2, 3});
}

TEST_CASE("Soft references are all cleared before memory runs out") {
  MockVm vm({.max_bytes = kMiB, .verify = true});
  vm.roots[0] = vm.make(blob(600 * kKiB));
  refer(vm, 1, Strength::soft, 0);
  vm.roots[0] = Ref::null;
  REQUIRE(vm.make(blob(300 * kKiB)) != Ref::null);
  REQUIRE(vm.make(blob(300 * kKiB)) != Ref::null);
  CHECK(referent(vm, 1) == 1);
  REQUIRE(vm.make(blob(600 * kKiB)) != Ref::null);
  CHECK(referent(vm, 1) == 0);
}

TEST_CASE("A weak root follows its target, and does not keep it alive") {
  const Collection kind = GENERATE(Collection::partial, Collection::full);
  MockVm vm;
  vm.weak_roots[0] = vm.make({});
  vm.weak_roots[1] = vm.roots[0] = vm.make({});
  vm.heap.collect(kind);
  CHECK(vm.weak_roots[0] == Ref::null);
  CHECK(vm.weak_roots[1] == vm.roots[0]);
  CHECK(vm.ids() == std::vector<Id>{2});
}

TEST_CASE("An attached root lives as long as its owner, even if it points back at it") {
  MockVm vm;
  vm.make({});
  vm.roots[0] = vm.make({});
  const Ref statics = vm.make({.slots = 1});
  vm.store(statics, 0, vm.roots[0]);
  vm.attach(vm.roots[0], statics);
  vm.full();
  CHECK(id_of(vm.attached_roots.at(2)) == 3);
  CHECK(vm.ids() == std::vector<Id>{2, 3});
  vm.roots[0] = Ref::null;
  vm.full();
  CHECK(vm.ids().empty());
}

}  // namespace
}  // namespace peep::gc::test
