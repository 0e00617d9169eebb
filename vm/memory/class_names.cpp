#include "vm/memory/class_names.h"

#include <algorithm>
#include <stdexcept>

#include "vm/classes/loader.h"

namespace peep::vm {

std::vector<Class*> classes_named(std::span<const std::string> names) {
  std::vector<Class*> classes;
  for (const std::string& name : names) {
    bool is_known = false;
    for_each_class([&](Class& cls) {
      if (cls.name != name && cls.java_name() != name && !(cls.is_array() && cls.source_name() == name)) return;
      is_known = true;
      if (std::ranges::count(classes, &cls) == 0) classes.push_back(&cls);
    });
    if (!is_known)
      throw std::runtime_error("no class named '" + name + "' is loaded; 'info classes' lists those that are");
  }
  return classes;
}

}  // namespace peep::vm
