#pragma once

#include <string_view>

namespace peep::vm {
struct Class;
struct Origin;
}  // namespace peep::vm

namespace peep::vm::suite {

// Whether the class belongs to the runner, to JUnit, or to a library of assertions or mocks. Its work depends on the
// names and the number of the tests, and is not what they are there to measure. The name has slashes.
bool is_scaffolding(std::string_view class_name, const Origin& origin);

// Whether it is a test, or code that tests run: neither the JDK's, nor scaffolding.
bool is_subject(const Class& cls);

}  // namespace peep::vm::suite
