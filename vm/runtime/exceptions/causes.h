#pragma once

#include <string>

namespace peep::vm {

struct Object;

// The class and message of a throwable and of its first few causes, on one line. Runs no Java code.
std::string describe_with_causes(Object* throwable);

}  // namespace peep::vm
