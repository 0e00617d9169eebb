// What optimised code knows of the references in its registers, from the checks that it has passed on the way.
#pragma once

#include <cstdint>
#include <vector>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

struct Fact {
  bool is_non_null = false;
  bool is_exact = false;
  const Class* type = nullptr;  // the reference is null or an instance of it

  static Fact exactly(const Class& cls) { return {true, true, &cls}; }
  bool operator==(const Fact&) const = default;

  const Class* exact_class() const { return is_exact ? type : nullptr; }
  bool is_null_or(const Class& cls) const { return type != nullptr && type->is_subtype_of(cls); }
};

class Facts {
 public:
  Fact of(uint32_t reg) const;
  // The register has a new value.
  void set(uint32_t reg, Fact fact = {}) {
    if (!known_.empty() || fact != Fact{}) replace(reg, fact);
  }
  // It has passed a check.
  void add(uint32_t reg, Fact fact);
  // Leaves what holds on this way in and on the other.
  void meet(const Facts& other);
  bool operator==(const Facts&) const = default;

 private:
  // Each branch takes a copy, so the oldest are forgotten.
  static constexpr size_t kMost = 24;

  void replace(uint32_t reg, Fact fact);

  std::vector<std::pair<uint32_t, Fact>> known_;
};

}  // namespace peep::vm
