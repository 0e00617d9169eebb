#include <algorithm>
#include <catch2/catch.hpp>
#include <cstdlib>
#include <regex>
#include <set>

#include "tests/jdk/class_library.h"
#include "vm/jdk/common/intrinsics/intrinsics.h"
#include "vm/jdk/common/release.h"
#include "vm/launch/jdk_choice.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/library/known.h"

namespace peep::vm {
namespace {

using enum Expectation::Kind;

const char* from_environment(const char* name) {
  const char* value = std::getenv(name);
  REQUIRE(value != nullptr);
  return value;
}

std::string fault_in(const Expectation& expectation) {
  static ClassLibrary library(from_environment("PEEP_TEST_CLASSES"));
  return library.fault_in(expectation);
}

bool is_absent(const Expectation& expectation) {
  const std::string fault = fault_in(expectation);
  return fault == "is missing" || fault == "has no class";
}

const Release& tested_release() {
  const int feature = std::stoi(from_environment("PEEP_TEST_JDK"));
  const auto found =
      std::ranges::find(known_releases(), feature, [](const Release* one) { return one->facts.feature; });
  REQUIRE(found != known_releases().end());
  return **found;
}

// By the name of the folder that declares it.
bool is_meant_for(int feature, const Expectation& expectation) {
  std::cmatch folder;
  if (!std::regex_search(expectation.declared_in, folder, std::regex("vm/jdk/(jdk|since|until)([0-9]+)/"))) return true;
  const int named = std::stoi(folder[2]);
  return feature == named || (folder[1] == "since" && feature > named) || (folder[1] == "until" && feature < named);
}

constexpr std::string_view kThread = "java/lang/Thread", kObject = "java/lang/Object", kMath = "java/lang/Math";
constexpr std::string_view kOtherSignature = "has another signature than the C++ function";

TEST_CASE("the JDK meets every expectation") {
  std::set<Expectation::Kind> kinds;
  const Release& jdk = tested_release();
  for (const auto& expectations : {Known::all(), builtin_expectations(), intrinsic_expectations(jdk)}) {
    for (const Expectation& expectation : expectations) {
      if (!is_meant_for(jdk.facts.feature, expectation)) continue;
      if (std::string_view(expectation.declared_in).ends_with("/updates.cpp") && is_absent(expectation)) continue;
      INFO(expectation.text());
      CHECK(fault_in(expectation) == "");  // NOLINT(readability-container-size-empty): so that it is shown
      kinds.insert(expectation.kind);
    }
  }
  CHECK(kinds.size() == static_cast<size_t>(method_pattern) + 1);
}

TEST_CASE("no builtin of another JDK would be bound") {
  size_t others = 0;
  for (const Expectation& expectation : builtin_expectations()) {
    if (is_meant_for(tested_release().facts.feature, expectation)) continue;
    ++others;
    INFO(expectation.text());
    CHECK(is_absent(expectation));
  }
  CHECK(others > 0);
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
