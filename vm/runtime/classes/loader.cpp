#include "vm/runtime/classes/loader.h"

#include <utility>

#include "vm/classfile/grammar.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/constraints.h"
#include "vm/runtime/classes/layout.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/classes/package_access.h"
#include "vm/runtime/classes/registry.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/threads/linkage.h"

namespace peep::vm {
namespace {

// The name comes from the program, and so may be anything.
Class* find_array_class(Loader& loader, std::string_view name) {
  const size_t dimensions = name.find_first_not_of('[');
  if (dimensions > kMaxDimensions) return nullptr;
  const std::string_view element = name.substr(dimensions);
  Class* cls = nullptr;
  if (element.size() == 1 && std::string_view("ZBCSIJFD").find(element[0]) != std::string_view::npos) {
    cls = &primitive_class(type_of(element));
  } else if (element.size() > 2 && element[0] == 'L' && element[1] != '[' && element.back() == ';') {
    cls = find_class(loader, element.substr(1, element.size() - 2));
  }
  for (size_t i = 0; cls != nullptr && i < dimensions; ++i) cls = &array_class_of(*cls);
  return cls;
}

bool is_loading_quietly = false;  // no other thread can run meanwhile

Class* find_boot_class(std::string_view name) {
  std::optional<BootClassFile> file = library::read_boot_class(name);
  if (!file) return nullptr;
  return &define_class(boot_loader(), std::move(file->bytes),
                       {.expected_name = name,
                        .source = file->source,
                        .is_from_image = file->is_from_image,
                        .is_found_by_boot_loader = true,
                        .is_unannounced = is_loading_quietly});
}

Class* ask_loader(Loader& loader, std::string_view name) {
  const Linkage linkage;
  const Handle object(loader.object());
  // A loader that is not parallel-capable expects the VM to let in one thread at a time.
  const ScopedLock lock(object->get(loader_parallel_locks) == nullptr ? object.get() : nullptr);
  if (Class* loaded = loader.loaded(name)) return loaded;

  Object* mirror = call_virtual(load_class_method, object, new_string(dotted(name)));
  if (mirror == nullptr || class_of_mirror(mirror).name != name) return nullptr;
  if (Class* loaded = loader.loaded(name)) return loaded;
  Class& cls = class_of_mirror(mirror);
  check_constraints(loader, cls);
  record_class(loader, cls);
  return &cls;
}

}  // namespace

Class* find_class(Loader& loader, std::string_view name) {
  if (Class* loaded = loader.loaded(name)) return loaded;
  if (name.starts_with('[')) return find_array_class(loader, name);
  if (loader.is_for_accessors()) return find_class(*loader.accessed, name);
  return loader.is_boot() ? find_boot_class(name) : ask_loader(loader, name);
}

Class* find_boot_class_quietly(std::string_view name) {
  const NoAllocation no_allocation;
  const bool was_loading_quietly = std::exchange(is_loading_quietly, true);
  Class* cls = nullptr;
  const bool has_succeeded = attempt([&] { cls = find_class(boot_loader(), name); });
  is_loading_quietly = was_loading_quietly;
  if (!has_succeeded) pass_on();
  return cls;
}

Class& load_class(Loader& loader, std::string_view name) {
  Class* cls = nullptr;
  if (!attempt([&] { cls = find_class(loader, name); })) {
    Object* cause = take_exception();
    if (!is_instance(cause, *errors::kClassNotFound)) pass_on(cause);
    raise(errors::kNoClassDefFound, name, cause);
  }
  if (cls == nullptr) raise(errors::kNoClassDefFound, name);
  return *cls;
}

Class& load_class(const Class& user, std::string_view name) {
  Class& cls = load_class(*user.loader, name);
  check_package_access(*user.loader, user, cls);
  return cls;
}

Class& load_descriptor(const Class& user, std::string_view descriptor) {
  if (type_of(descriptor) != Type::reference) return primitive_class(type_of(descriptor));
  return load_class(user, descriptor[0] == '[' ? descriptor : descriptor.substr(1, descriptor.size() - 2));
}

std::vector<Class*> load_parameter_types(const Class& user, std::string_view method_descriptor) {
  std::vector<Class*> types;
  for (const std::string_view type : Parameters(method_descriptor)) types.push_back(&load_descriptor(user, type));
  return types;
}

Class& primitive_class(Type type) {
  static Class* by_letter['Z' - 'A' + 1];
  Class*& known = by_letter[static_cast<char>(type) - 'A'];
  if (known == nullptr) {
    auto cls = std::make_unique<Class>();
    cls->name = primitive_name(type);
    cls->type = type;
    cls->flags = acc::kPublic | acc::kFinal | acc::kAbstract;
    cls->loader = &boot_loader();
    cls->state = Class::State::initialized;
    set_supertypes(*cls, nullptr, {});
    known = &register_class(std::move(cls));
  }
  return *known;
}

Class& array_class_of(Class& component) {
  const NoAllocation no_allocation;
  if (component.array_class == nullptr) {
    auto cls = std::make_unique<Class>();
    cls->name = "[" + component.descriptor();
    cls->component = &component;
    cls->flags = (component.flags & acc::kPublic) | acc::kFinal | acc::kAbstract;
    cls->loader = component.loader;
    cls->state = Class::State::initialized;
    set_supertypes(*cls, &*object_class, {&*cloneable_interface, &*serializable_interface});
    component.array_class = &register_class(std::move(cls));
  }
  return *component.array_class;
}

}  // namespace peep::vm
