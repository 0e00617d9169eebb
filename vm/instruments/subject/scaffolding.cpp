#include "vm/instruments/subject/scaffolding.h"

#include <algorithm>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/classes/origin.h"

namespace peep::vm {
namespace {

// docs/regressions.md lists these.
constexpr std::string_view kScaffoldingPackages[] = {"peep/suite/",
                                                     "peep/junit/",
                                                     "org/junit/",
                                                     "junit/",
                                                     "org/opentest4j/",
                                                     "org/hamcrest/",
                                                     "org/assertj/",
                                                     "org/mockito/",
                                                     "org/easymock/",
                                                     "net/bytebuddy/",
                                                     "org/objenesis/",
                                                     "org/jacoco/",
                                                     "com/google/common/truth/"};
// A mock's class is in the package of what it mocks.
constexpr std::string_view kMockMark = "$MockitoMock$";

}  // namespace

bool is_scaffolding(std::string_view class_name, const Origin& origin) {
  if (origin.maker != Origin::Maker::user) return false;
  if (class_name.find(kMockMark) != std::string_view::npos) return true;
  // In a folder, it is the project's own code.
  return (origin.name.ends_with(".jar") || origin.name == "generated") &&
         std::ranges::any_of(kScaffoldingPackages, [&](std::string_view name) { return class_name.starts_with(name); });
}

bool is_subject(const Class& cls) {
  return cls.origin != nullptr && cls.origin->maker == Origin::Maker::user && !cls.is_hidden &&
         !is_scaffolding(cls.name, *cls.origin);
}

bool is_users(const Class& cls) {
  const Origin* origin = author_of(cls).origin;
  return origin != nullptr && origin->maker == Origin::Maker::user;
}

const Class* nearest_user(CallStack calls) {
  for (const Position position : calls) {
    if (is_users(*position.method->owner)) return &author_of(*position.method->owner);
  }
  return nullptr;
}

}  // namespace peep::vm
