#include <catch2/catch.hpp>
#include <cstdlib>
#include <set>

#include "tests/jdk/class_library.h"
#include "vm/jdk/common/intrinsics/intrinsics.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/library/known.h"

namespace peep::vm {
namespace {

using enum Expectation::Kind;

std::string fault_in(const Expectation& expectation) {
  const char* folder = std::getenv("PEEP_TEST_CLASSES");
  REQUIRE(folder != nullptr);
  static ClassLibrary library(folder);
  return library.fault_in(expectation);
}

constexpr std::string_view kThread = "java/lang/Thread", kObject = "java/lang/Object", kMath = "java/lang/Math";
constexpr std::string_view kOtherSignature = "has another signature than the C++ function";

TEST_CASE("the JDK meets every expectation") {
  std::set<Expectation::Kind> kinds;
  for (const auto& expectations : {Known::all(), builtin_expectations(), intrinsic_expectations()}) {
    for (const Expectation& expectation : expectations) {
      INFO(expectation.text());
      CHECK(fault_in(expectation) == "");  // NOLINT(readability-container-size-empty): so that it is shown
      kinds.insert(expectation.kind);
    }
  }
  CHECK(kinds.size() == static_cast<size_t>(method_pattern) + 1);
}

TEST_CASE("a wrong class or field is caught") {
  CHECK(fault_in({class_, "java/lang/Fibre"}) == "has no class");
  CHECK(fault_in({field, kThread, "title", "L"}) == "is missing");
  CHECK(fault_in({field, kThread, "eetop", "J"}).empty());
  CHECK(fault_in({field, kThread, "eetop", "I"}) == "has another type");
  CHECK(fault_in({field, kThread, "name", "["}) == "has another type");
  CHECK(fault_in({field, "java/lang/String", "value", "[B"}).empty());
  CHECK(fault_in({field, "java/lang/String", "value", "[C"}) == "has another type");
  CHECK(fault_in({field, kThread, "MAX_PRIORITY", "I"}) == "is static");
  CHECK(fault_in({static_field, kThread, "eetop", "J"}) == "is not static");
  CHECK(fault_in({injected_field, kThread, "eetop", "J"}) == "is there already");
}

TEST_CASE("a wrong upcall is caught") {
  CHECK(fault_in({method, kThread, "run", "()V"}).empty());
  CHECK(fault_in({method, kThread, "run", "(I)V"}) == "is missing");
  CHECK(fault_in({static_method, kThread, "run", "()V"}) == "is not static");
  CHECK(fault_in({method, kThread, "interrupted", "()Z"}) == "is static");
}

TEST_CASE("a wrong builtin is caught") {
  constexpr auto kBuiltin = Expectation::Kind::builtin;
  const auto holds_lock = [](const Signature& type) { return fault_in({kBuiltin, kThread, "holdsLock", {}, &type}); };
  CHECK(holds_lock(kSignature<bool, Object*>).empty());
  CHECK(holds_lock(kSignature<bool>).empty());
  CHECK(holds_lock(kSignature<int32_t, Object*>) == kOtherSignature);
  CHECK(holds_lock(kSignature<bool, int64_t>) == kOtherSignature);
  CHECK(holds_lock(kSignature<bool, Array*>) == kOtherSignature);
  CHECK(holds_lock(kSignature<bool, Class&>) == kOtherSignature);
  CHECK(holds_lock(kSignature<bool, Object*, Object*>) == kOtherSignature);
  CHECK(fault_in({kBuiltin, kObject, "hashCode", {}, &kSignature<int32_t, Class&>}) == kOtherSignature);
  CHECK(fault_in({kBuiltin, kThread, "run", {}, &kSignature<void>}) == "is missing");  // it is not native
}

TEST_CASE("a wrong intrinsic is caught") {
  const auto max = [](const Signature& type) { return fault_in({java_intrinsic, kMath, "max", "(II)I", &type}); };
  CHECK(max(kSignature<int32_t, int32_t, int32_t>).empty());
  CHECK(max(kSignature<int32_t, int32_t>) == kOtherSignature);
  CHECK(max(kSignature<int32_t, int32_t, float>) == kOtherSignature);
  CHECK(fault_in({native_intrinsic, kObject, "getClass", {}, &kSignature<Ref>}) == kOtherSignature);
  CHECK(fault_in({java_intrinsic, "java/util/Arrays", "fill", "([CC)V",
                  &kSignature<void, std::span<uint8_t>, uint16_t>}) == kOtherSignature);
}

TEST_CASE("a pattern that matches nothing is caught") {
  CHECK(fault_in({class_pattern, "java/lang/ref/*"}).empty());
  CHECK(fault_in({class_pattern, "java/lang/deref/*"}) == "has no class");
  CHECK(fault_in({method_pattern, kThread, "*Lock", "*)Z"}).empty());
  CHECK(fault_in({method_pattern, kThread, "*Lock", "*)J"}) == "is missing");
  CHECK(fault_in({method_pattern, kThread, "unlock*", "*"}) == "is missing");
  CHECK(fault_in({field_pattern, "java/lang/ref/*", "sync", "L*"}) == "is missing");
}

// These are what KnownMethod asks of its descriptor as it is compiled.
static_assert(kSignature<void, Object*, int32_t>.fits_wholly("any", "(I)V"));
static_assert(!kSignature<void, Object*, int64_t>.fits_wholly("any", "(I)V"));
static_assert(!kSignature<void, Object*>.fits_wholly("any", "(I)V"));
static_assert(!kSignature<Object*, int32_t>.fits_wholly("", "(I)V"));

}  // namespace
}  // namespace peep::vm
