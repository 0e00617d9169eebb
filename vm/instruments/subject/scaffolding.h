// Whose code it is: the JDK's, a test framework's, or that of the program, which is the subject.
#pragma once

#include <optional>
#include <string_view>

#include "vm/runtime/threads/frames.h"

namespace peep::vm {

struct Origin;

// Whether the class belongs to the runner, to JUnit, or to a library of assertions or mocks. Its work depends on the
// names and the number of the tests, and is not what they are there to measure. The name has slashes.
bool is_scaffolding(std::string_view class_name, const Origin& origin);

// Whether it is a test, or code that tests run: neither the JDK's, nor scaffolding. No hidden class is.
bool is_subject(const Class& cls);

// A lambda's class stands for the class that it was written in.
inline const Class& author_of(const Class& cls) {
  return cls.is_hidden && cls.nest_host != nullptr ? *cls.nest_host : cls;
}

// Whether its author is not the JDK or Peep.
bool is_users(const Class& cls);

// The author of the innermost call that is the user's, or null.
const Class* nearest_user(CallStack calls);

}  // namespace peep::vm
