// What the VM must know of the module graph.
#pragma once

#include <string>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// The java.lang.Module for a mirror, or null while the JDK has yet to define it; such mirrors are mended when it
// does. Does not allocate on the Java heap.
Object* module_object_of(Class& cls);

// Why `from`'s module may not use the public class `target`, worded as by HotSpot; empty if it may.
// Does not allocate on the Java heap.
std::string module_access_problem(Class& from, Class& target);

// The boot loader's module that holds the package, or empty. Until it is defined, java.base holds them all.
std::string_view boot_module_of(std::string_view package);

bool in_same_module(Class& one, Class& other);

struct ModuleName {
  std::string_view name;  // empty for an unnamed module
  std::string_view version;
};
ModuleName module_name_of(Class& cls);

// As in HotSpot's messages: "module java.base of loader 'bootstrap'", "unnamed module of loader 'app'".
std::string describe_module(Class& cls);
std::string describe_loader(const Loader& loader);

}  // namespace peep::vm
