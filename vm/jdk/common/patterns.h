// Sets of the JDK's classes and members, for recognising them by name. Matching loads nothing.
//
// A * at either end of a part stands for any text. tests/jdk/ checks that each pattern matches something.
#pragma once

#include <algorithm>
#include <string_view>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/library/known.h"

namespace peep::vm {

class ClassPattern : public Known {
 public:
  // Implicit, so that a list of them is a list of strings.
  ClassPattern(const char* class_name, const char* file = __builtin_FILE())
      : Known(Kind::class_pattern, {class_name, file}) {}

  bool matches(std::string_view class_name) const { return matches_pattern(owner, class_name); }
  bool matches(const Class& cls) const { return matches(cls.name); }
};

class MethodPattern : public Known {
 public:
  MethodPattern(ClassName class_name, std::string_view method_name, std::string_view type = "*")
      : Known(Kind::method_pattern, class_name, method_name, type) {}

  // It matches in every class. The one that is named is where the test must find it.
  static MethodPattern anywhere_as_in(ClassName class_name, std::string_view method_name, std::string_view type = "*") {
    return {class_name, method_name, type, true};
  }

  bool matches(std::string_view class_name, const NameAndType& method) const {
    return (is_for_any_class_ || matches_pattern(owner, class_name)) && matches_pattern(name, method.name) &&
           matches_pattern(descriptor, method.descriptor);
  }
  bool matches(const Method& method) const { return matches(method.owner->name, {method.name, method.descriptor}); }

 private:
  MethodPattern(ClassName class_name, std::string_view method_name, std::string_view type, bool is_for_any_class)
      : Known(Kind::method_pattern, class_name, method_name, type), is_for_any_class_(is_for_any_class) {}

  bool is_for_any_class_ = false;
};

class FieldPattern : public Known {
 public:
  FieldPattern(ClassName class_name, std::string_view field_name, std::string_view type)
      : Known(Kind::field_pattern, class_name, field_name, type) {}

  // The first that the class itself declares, or null.
  const Field* find_in(const Class& cls) const {
    if (!matches_pattern(owner, cls.name)) return nullptr;
    const auto found = std::ranges::find_if(cls.fields, [&](const Field& field) { return selects(field); });
    return found != cls.fields.end() ? &*found : nullptr;
  }
  // Or that a superclass does.
  const Field* find_above(const Class& cls) const {
    const Field* own = find_in(cls);
    return own != nullptr || cls.super == nullptr ? own : find_above(*cls.super);
  }
};

template <class Patterns, class... Subject>
bool matches_any(const Patterns& patterns, const Subject&... subject) {
  return std::ranges::any_of(patterns, [&](const auto& pattern) { return pattern.matches(subject...); });
}

}  // namespace peep::vm
