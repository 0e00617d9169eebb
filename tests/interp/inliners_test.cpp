// The record of who inlined whom.
#include <algorithm>
#include <catch2/catch.hpp>

#include "tests/interp/running_vm.h"

namespace peep::vm::testing {
namespace {

using Names = std::vector<std::string>;

vm::Body& inlined(const std::string& name) { return body_of("Inlined", name); }

Names inliners_of(const std::string& name) {
  Names names;
  for (const vm::Body* inliner : inlined(name).inliners()) names.emplace_back(inliner->method.name);
  std::ranges::sort(names);
  return names;
}

TEST_CASE("a body knows each body that holds a copy of it, once, and at any depth") {
  run_often("Inlined", "runChain");
  run("Inlined", "runCold");
  CHECK(inliners_of("leaf") == Names{"middle", "top"});
  CHECK(inliners_of("middle") == Names{"top"});
  CHECK(inliners_of("top").empty());
  // It has called leaf, but from code that inlines nothing.
  CHECK(inlined("cold").code() != nullptr);
}

TEST_CASE("a body that is optimised twice is recorded once") {
  run("Inlined", "twoLoops");
  const Code& latest = *inlined("twoLoops").code();
  REQUIRE(latest.scopes.size() == 3);
  REQUIRE(latest.previous->scopes.size() == 2);
  CHECK(inliners_of("inBothLoops") == Names{"twoLoops"});
}

TEST_CASE("the record follows the caller's code, and not the callee's") {
  run_often("Inlined", "runDropped");
  inlined("keptCallee").discard_code();
  CHECK(inliners_of("keptCallee") == Names{"droppedCaller"});

  inlined("droppedCaller").discard_code();
  CHECK(inliners_of("keptCallee").empty());

  run_often("Inlined", "runDropped");
  CHECK(inliners_of("keptCallee") == Names{"droppedCaller"});
}

TEST_CASE("an unloaded body leaves the records of its callees, and the scopes of its callers") {
  run("Inlined", "loadPassing");
  run_often("Inlined", "runPassing");
  const Code& caller = *inlined("lastingCaller").code();
  REQUIRE(inliners_of("lastingCallee") == Names{"applyAsInt", "lastingCaller"});
  REQUIRE(caller.scopes.size() == 3);
  REQUIRE(caller.scopes[1].body->method.name == "applyAsInt");

  run("Inlined", "unloadPassing");
  CHECK(inliners_of("lastingCallee") == Names{"lastingCaller"});
  CHECK(caller.scopes[1].body == nullptr);
  CHECK(caller.scopes[2].body == &inlined("lastingCallee"));
}

}  // namespace
}  // namespace peep::vm::testing
