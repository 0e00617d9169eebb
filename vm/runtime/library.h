// All that the VM needs from the class library, by role. vm/jdk/ defines these, and alone knows the names.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vm/runtime/calls/code.h"
#include "vm/runtime/heap/object.h"

namespace peep::vm {

struct Field;
struct Method;

struct BootClassFile {
  std::vector<uint8_t> bytes;
  std::string source;  // "jrt:/java.base", or a path
  bool is_from_image = false;
};

namespace library {

std::optional<BootClassFile> read_boot_class(std::string_view name);

// Whether all that the method does is a job of threads/linkage.h. Its code begins and ends one, and is never inlined.
bool is_linkage(const Method& method);

// The handler that does the method's work at its call site, or null. See interp/handlers/intrinsic.h.
Handler intrinsic(const Method& method);

// The objects of java.lang.reflect that stand for members. A fresh one loads the classes that its member mentions.
Object* reflect_method(Method& method);
Object* reflect_field(Field& field);
Method& method_of_reflected(Object* executable);
Field& field_of_reflected(Object* field);

// Initialises the class and allocates an instance, running no constructor. Raises InstantiationException.
Object* new_blank_instance(Class& cls);

}  // namespace library

}  // namespace peep::vm
