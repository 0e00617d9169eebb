// Class loaders: finding classes by name, and defining them.
#pragma once

#include <forward_list>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

class Handle;
struct LoaderModules;

// The VM's side of a java.lang.ClassLoader. It and its classes are freed when that object is collected.
struct Loader {
  Ref* object_slot = nullptr;                              // weak; none for the boot loader
  std::unordered_map<std::string_view, Class*> classes{};  // defined here, or found through here
  std::vector<Class*> strong_hidden_classes{};
  std::shared_ptr<LoaderModules> modules{};  // made on demand
  // Of a loader that reflection made for an accessor: the one in which the accessor's names are resolved.
  Loader* accessed = nullptr;
  // For each class in `classes`, one user from each protection domain that has been let through to it.
  std::unordered_map<const Class*, std::vector<const Class*>> admitted{};
  bool is_trusted = false;    // the boot or the platform loader
  bool is_permanent = false;  // one of those two, or the application loader
  bool is_marked = false;     // during a full collection

  bool is_boot() const { return object_slot == nullptr; }
  bool is_for_accessors() const { return accessed != nullptr; }
  Object* object() const { return is_boot() ? nullptr : object_at(*object_slot); }
  Class* loaded(std::string_view name) const {
    const auto found = classes.find(name);
    return found == classes.end() ? nullptr : found->second;
  }

  // Keeps the object alive as long as this loader, and returns a slot that follows it.
  Ref* keep(Object* value);
  std::forward_list<Ref> kept{};
};

Loader& boot_loader();
// Null stands for the boot loader. Does not allocate on the Java heap.
Loader& loader_of(Object* class_loader);

// Names have slashes, and may be array descriptors. The boot loader runs Java code only for an agent.
// find_class returns null where the boot loader has no such class, and passes on what another loader throws.
Class* find_class(Loader& loader, std::string_view name);
// The same for the VM's own use of the boot loader. It tells no agent, and never touches the Java heap unless it fails.
Class* find_boot_class_quietly(std::string_view name);
// Raises NoClassDefFoundError.
Class& load_class(Loader& loader, std::string_view name);

// The same for a name that `user` mentions, through its loader and with the check of package_access.h.
Class& load_class(const Class& user, std::string_view name);
// The class for a field descriptor or "V".
Class& load_descriptor(const Class& user, std::string_view descriptor);
std::vector<Class*> load_parameter_types(const Class& user, std::string_view method_descriptor);

// Neither touches the Java heap unless it fails.
Class& primitive_class(Type type);
Class& array_class_of(Class& component);

struct Definition {
  std::string_view expected_name = {};  // empty if any will do
  std::string_view source = {};         // names its library; the program can make it say anything
  bool is_from_image = false;           // byte for byte one of the JDK's classes
  bool is_found_by_boot_loader = false;
  bool is_unannounced = false;  // to events::class_arriving
  Object* protection_domain = nullptr;
  // The rest is for Lookup.defineHiddenClass.
  bool is_hidden = false;
  bool is_strong = false;
  bool is_privileged = false;
  Class* nest_host = nullptr;
  Object* class_data = nullptr;
};

// A class file on its way in, which agents may replace.
struct ArrivingClass {
  Loader& loader;
  std::string_view name;  // may be empty
  const Handle& protection_domain;
  std::vector<uint8_t> bytes;
  std::vector<uint8_t> original{};       // once they have been replaced
  std::vector<uint8_t> untransformed{};  // for ClassVersion's
};

// Raises LinkageErrors. A hidden class that is not strong dies at the next collection unless its mirror is held.
Class& define_class(Loader& loader, std::vector<uint8_t> bytes, const Definition& definition);

uint32_t class_id_limit();

// Visits every class that is loaded now, arrays and hidden classes included.
template <class Visit>
void for_each_class(Visit visit) {
  for (uint32_t id = 1; id < class_id_limit(); ++id) {
    if (class_table[id] != nullptr) visit(*class_table[id]);
  }
}

}  // namespace peep::vm
