// Owns every Class and Loader.
#pragma once

#include <memory>
#include <vector>

#include "vm/runtime/classes/loader.h"

namespace peep::vm {

// Gives a laid-out class its id and its Shape.
Class& register_class(std::unique_ptr<Class> cls);
void unregister_class(Class& cls);

// Null if the VM has not met this java.lang.ClassLoader yet.
Loader* existing_loader_of(Object* class_loader);

// All but the boot loader.
std::vector<std::unique_ptr<Loader>>& loaders();

// Those classes, and the loaded ones that extend or implement any of them.
std::vector<const Class*> with_subtypes(const std::vector<const Class*>& classes);

}  // namespace peep::vm
