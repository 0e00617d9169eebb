// Each test breaks one invariant, and expects the verifier to name it.
#include <catch2/catch.hpp>

#include "tests/gc/mock_vm.h"

namespace peep::gc::test {
namespace {

using Catch::Contains;

TEST_CASE("The verifier catches a missing barrier before the collection can do harm") {
  MockVm vm;
  vm.roots[0] = vm.make({.slots = 3});
  vm.full();
  const Ref young = vm.make({});
  *vm.slot(vm.roots[0], 2) = young;
  CHECK_THROWS_WITH(vm.partial(), Contains("offset 16") && Contains("write barrier is missing"));
  remember(vm.slot(vm.roots[0], 2));
  CHECK_NOTHROW(vm.partial());
}

TEST_CASE("The verifier catches wild pointers in slots and roots") {
  MockVm vm;
  const Ref object = vm.make({.slots = 4});
  const Ref wild = GENERATE_COPY(advance(object, 8), advance(object, 24), Ref{1}, Ref{0xffff'ffff});
  vm.store(object, 0, wild);
  CHECK_THROWS_WITH(vm.heap.verify(), Contains("the slot at offset 8") && Contains("not the start of an object"));
  vm.store(object, 0, object);
  CHECK_NOTHROW(vm.heap.verify());
  vm.roots[0] = wild;
  CHECK_THROWS_WITH(vm.heap.verify(), Contains("the root at") && Contains("not the start of an object"));
}

TEST_CASE("The verifier catches a bad header") {
  MockVm vm;
  header(vm.make({})).shape = 999;
  CHECK_THROWS_WITH(vm.heap.verify(), Contains("invalid header"));
}

TEST_CASE("The verifier catches an object that runs past the top") {
  MockVm vm;
  const Ref object = vm.make({});
  vm.shapes[header(object).shape] = blob(kKiB);
  CHECK_THROWS_WITH(vm.heap.verify(), Contains("impossible size, 1024 bytes"));
}

TEST_CASE("The verifier runs after a collection too") {
  MockVm vm;
  const Ref stale = vm.make({});
  vm.on_after = [&](Collection, Ref) { vm.roots[0] = stale; };
  CHECK_THROWS_WITH(vm.partial(), Contains("the root at"));
}

}  // namespace
}  // namespace peep::gc::test
