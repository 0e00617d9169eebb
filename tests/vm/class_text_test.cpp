#include <catch2/catch.hpp>
#include <vector>

#include "vm/classfile/descriptor.h"

namespace peep::vm {
namespace {

TEST_CASE("a method descriptor is split into parameters and a result") {
  constexpr std::string_view kDescriptor = "(J[[DLa/b)c;Z)[La/B;";
  std::vector<std::string_view> parameters;
  for (const std::string_view parameter : Parameters(kDescriptor)) parameters.push_back(parameter);
  CHECK(parameters == std::vector<std::string_view>{"J", "[[D", "La/b)c;", "Z"});
  CHECK(return_descriptor(kDescriptor) == "[La/B;");
  CHECK(parameter_count(kDescriptor) == 4);
  CHECK(parameter_words(kDescriptor) == 5);
}

TEST_CASE("descriptors are spelt as in source code") {
  CHECK(source_name("[[Z") == "boolean[][]");
  CHECK(slashed(dotted("a/b/C$D")) == "a/b/C$D");
  CHECK(method_source_name("a/B", "f", "()V") == "void a.B.f()");
  CHECK(method_source_name("a/B", "f", "(I[Ljava/lang/String;)J") == "long a.B.f(int, java.lang.String[])");
}

}  // namespace
}  // namespace peep::vm
