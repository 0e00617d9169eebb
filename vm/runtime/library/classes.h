// Roles: mirrors, loaders and modules.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vm/runtime/library/known.h"

namespace peep::vm {

class Handle;

#pragma GCC visibility push(hidden)
extern const KnownClass class_class, class_loader_class;

extern const KnownField<int32_t> mirror_class_id;
extern const KnownField<Object*> mirror_loader, mirror_module, mirror_component, mirror_class_data;

extern const KnownField<int64_t> loader_address;  // of its Loader
extern const KnownField<Object*> loader_parent, loader_unnamed_module, loader_name_and_id;
extern const KnownField<Object*> loader_parallel_locks;  // null unless it is parallel-capable
extern const KnownMethod<Object*(Object* loader, Object* name)> load_class_method;
extern const KnownMethod<Object*()> system_class_loader;
#pragma GCC visibility pop

struct BootClassFile {
  std::vector<uint8_t> bytes;
  std::string source;  // a module's URL, or a path
  bool is_from_image = false;
};

namespace library {

// The number by which the JDK goes.
int feature_release();

// The system property in which the launcher leaves the main class and its arguments.
std::string_view command_property();

std::optional<BootClassFile> read_boot_class(std::string_view name);

// The fields that the VM adds to the boot loader's classes.
std::span<const Expectation* const> injected_fields();

const KnownField<Object*>& mirror_protection_domain();
const KnownField<Object*>& mirror_signers();
// Fills in what else the library keeps in a mirror. It may raise, and allocates only then.
void complete_mirror(Object* mirror, Class& cls);

// The module that every other one reads.
std::string_view base_module_name();

// Whether only the JDK's own loaders may define a class of this name.
bool is_reserved_name(std::string_view class_name);

enum class LoaderKind : uint8_t {
  platform,
  built_in,       // any other of the JDK's own that lasts as long as the VM
  for_accessors,  // holds one class that reflection has generated, and resolves names in its parent
  other,
};
LoaderKind kind_of_loader(const Class& loader_class);

// Whether the JDK wrote this class, which has no file, for a loader that is not trusted.
bool is_generated(const Class& cls);

// Whether it is one of reflection's generated accessors.
bool is_accessor(const Class& cls);
// Whether only the JDK, for itself or for such an accessor, may extend it.
bool is_reserved_superclass(const Class& cls);

bool has_security_manager();
// Raises whatever it throws.
void ask_security_manager(const Handle& loader, Class& wanted, const Handle& protection_domain);

}  // namespace library

}  // namespace peep::vm
