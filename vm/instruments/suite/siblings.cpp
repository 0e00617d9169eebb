#include "vm/instruments/suite/siblings.h"

#include <algorithm>
#include <span>
#include <utility>

#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/registry.h"
#include "vm/runtime/events.h"
#include "vm/runtime/library.h"

namespace peep::vm::suite {
namespace {

constexpr std::string_view kTestMarks[] = {"Lorg/junit/jupiter/api/Test;",
                                           "Lorg/junit/jupiter/params/ParameterizedTest;"};
constexpr std::string_view kFixtureMarks[] = {"Lorg/junit/jupiter/api/BeforeEach;",
                                              "Lorg/junit/jupiter/api/AfterEach;"};

struct Hiding {
  std::string spared;
  std::vector<const Class*> classes;
};

bool has_any(const Method& method, std::span<const std::string_view> marks) {
  return std::ranges::any_of(
      marks, [&](std::string_view mark) { return has_annotation(method.owner->pool(), method.attributes, mark); });
}

void hide_if_sibling(const Method& method, bool& is_listed) {
  auto& hiding = lasting<Hiding>();
  const Class& cls = *method.owner;
  if (!cls.loader->is_permanent || cls.is_hidden || method.name == hiding.spared) return;
  if (!has_any(method, kTestMarks) || has_any(method, kFixtureMarks)) return;
  if (std::ranges::count(hiding.classes, &cls) == 0) hiding.classes.push_back(&cls);
  is_listed = false;
}

}  // namespace

void hide_tests_but(std::string method_name) {
  lasting<Hiding>().spared = std::move(method_name);
  events::listing_method.listen(hide_if_sibling);
}

void reveal_tests() {
  events::listing_method.listen(hide_if_sibling, false);
  for (const Class* cls : with_subtypes(std::exchange(lasting<Hiding>().classes, {}))) library::forget_reflection(*cls);
}

}  // namespace peep::vm::suite
