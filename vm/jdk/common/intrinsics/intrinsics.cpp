#include "vm/jdk/common/intrinsics/intrinsics.h"

#include <algorithm>
#include <bitset>

#include "vm/jdk/common/release.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

constexpr size_t kLengths = 64;

size_t lengths_of(std::string_view owner, std::string_view name) {
  return owner.size() % kLengths * kLengths + name.size() % kLengths;
}

Expectation expectation_of(const IntrinsicMethod& known) {
  return {known.descriptor.empty() ? Expectation::Kind::native_intrinsic : Expectation::Kind::java_intrinsic,
          known.owner, known.name, known.descriptor, known.intrinsic.signature};
}

std::vector<std::span<const IntrinsicMethod>> tables_of(const Release& jdk) {
  std::vector<std::span<const IntrinsicMethod>> tables = jdk.intrinsics();
  tables.insert(tables.end(), {native_intrinsics(), text_intrinsics(), array_intrinsics(), number_intrinsics(),
                               digest_intrinsics(), cipher_intrinsics()});
  return tables;
}

}  // namespace

Handler library::intrinsic(const Method& method) {
  if (!method.owner->loader->is_boot()) return nullptr;
  static const auto tables = tables_of(*release);
  // Every call that is translated is asked about, and the lengths of the names rule most of them out.
  static const auto listed_lengths = [] {
    std::bitset<kLengths * kLengths> lengths;
    for (const std::span<const IntrinsicMethod> table : tables) {
      for (const IntrinsicMethod& known : table) lengths.set(lengths_of(known.owner, known.name));
    }
    return lengths;
  }();
  if (!listed_lengths[lengths_of(method.owner->name, method.name)]) return nullptr;
  const bool is_native = method.is(acc::kNative);
  for (const std::span<const IntrinsicMethod> table : tables) {
    for (const IntrinsicMethod& known : table) {
      if (known.descriptor.empty() != is_native || known.name != method.name || known.owner != method.owner->name)
        continue;
      const Expectation expectation = expectation_of(known);
      if (!expectation.selects(method)) continue;
      require_as_expected(expectation, &method);
      return known.intrinsic.chosen_handler();
    }
  }
  return nullptr;
}

bool library::is_treated_as_native(std::string_view class_name, const NameAndType& method) {
  static const auto tables = tables_of(*release);
  return std::ranges::any_of(tables, [&](std::span<const IntrinsicMethod> table) {
    return std::ranges::any_of(table, [&](const IntrinsicMethod& known) {
      return known.owner == class_name && known.name == method.name && known.descriptor == method.descriptor;
    });
  });
}

std::vector<Expectation> intrinsic_expectations(const Release& jdk) {
  std::vector<Expectation> expectations;
  for (const std::span<const IntrinsicMethod> table : tables_of(jdk)) {
    for (const IntrinsicMethod& known : table) expectations.push_back(expectation_of(known));
  }
  return expectations;
}

}  // namespace peep::vm
