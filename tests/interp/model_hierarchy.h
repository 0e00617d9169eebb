#pragma once

#include <set>
#include <string>

#include "interp/verify/hierarchy.h"

namespace peep::vm::testing {

// A world in which every name is a class, and the name says what it is like. Those that end in "able" are interfaces,
// except Throwable, which is extended by those that end in "Error" or "Exception". "a/B$C" extends "a/B".
class ModelHierarchy final : public verifier::Hierarchy {
 public:
  explicit ModelHierarchy(std::string_view own_name = "T") : own_name_(own_name) {}

  std::string_view own_name() override { return own_name_; }
  bool declares_field(const NameAndType& field) override { return field.name != "inherited"; }
  bool is_foreign_protected(std::string_view owner, const NameAndType& member) override {
    return owner == kObject && (member.name == "clone" || member.name == "finalize");
  }

  bool is_interface(std::string_view name) override {
    loaded.emplace(name);
    return name.ends_with("able") && name != kThrowable;
  }
  bool is_subclass(std::string_view name, std::string_view ancestor) override {
    loaded.emplace(name);
    while (name != ancestor && name != kObject) name = superclass(name);
    return name == ancestor;
  }
  std::string_view common_superclass(std::string_view one, std::string_view other) override {
    while (!is_subclass(other, one)) one = superclass(one);
    return one;
  }

  std::set<std::string> loaded;

 private:
  static constexpr std::string_view kObject = "java/lang/Object", kThrowable = "java/lang/Throwable";

  static std::string_view superclass(std::string_view name) {
    if (name.ends_with("Error") || name.ends_with("Exception")) return kThrowable;
    const size_t dollar = name.rfind('$');
    return dollar == std::string_view::npos ? kObject : name.substr(0, dollar);
  }

  std::string_view own_name_;
};

}  // namespace peep::vm::testing
