// Joins the verifier to the VM's classes.
#include <optional>
#include <vector>

#include "interp/verify/verifier.h"
#include "vm/runtime/classes/access.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/exceptions/format_errors.h"
#include "vm/runtime/library/linkage.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

class LoadedHierarchy final : public verifier::Hierarchy {
 public:
  explicit LoadedHierarchy(Class& cls) : cls_(cls), own_name_(cls.name) {
    // A descriptor could spell a hidden class's name and mean an ordinary class. None can hold a dot.
    if (cls.is_hidden) own_name_[own_name_.rfind('+')] = '.';
  }

  Dialect dialect() override { return library::dialect(); }
  bool forgives_stack_maps() override {
    return cls_.loader->is_boot() && !options().verify_all && !dialect().needs_stack_maps_in_boot_classes;
  }
  std::string_view own_name() override { return own_name_; }

  bool declares_field(const NameAndType& field) override {
    return cls_.declared_field(field.name, field.descriptor) != nullptr;
  }

  bool is_foreign_protected(std::string_view owner, const NameAndType& member) override {
    Class* super = superclass_named(owner);
    if (super == nullptr) return false;
    const auto is_barred = [&](const auto* found) {
      return found != nullptr && found->is(acc::kProtected) && !in_same_package(cls_, *found->owner);
    };
    if (member.descriptor[0] != '(') return is_barred(lookup_field(*super, member.name, member.descriptor));
    for (; super != nullptr; super = super->super) {
      if (const Method* method = super->declared_method(member.name, member.descriptor)) return is_barred(method);
    }
    return false;
  }

  bool is_interface(std::string_view name) override { return load(name).is_interface(); }

  bool is_subclass(std::string_view name, std::string_view ancestor) override {
    if (name == own_name_ && ancestor != name && superclass_named(ancestor) == nullptr) return false;
    const Class& target = load(ancestor);
    return !target.is_interface() && load(name).is_subtype_of(target);
  }

  std::string_view common_superclass(std::string_view one, std::string_view other) override {
    const Class* common = &load(one);
    const Class& second = load(other);
    while (!second.is_subtype_of(*common)) common = common->super;
    return common == &cls_ ? own_name_ : common->name;
  }

 private:
  Class& load(std::string_view name) { return name == own_name_ ? cls_ : load_class(cls_, name); }

  Class* superclass_named(std::string_view name) const {
    Class* super = cls_.super;
    while (super != nullptr && super->name != name) super = super->super;
    return super;
  }

  Class& cls_;
  std::string own_name_;
};

}  // namespace

void engine::verify(ClassVersion& version) {
  std::vector<MemberInfo> methods;
  methods.reserve(version.owner.methods.size());
  for (const Method& method : version.owner.methods) methods.push_back(version.info_of(method));
  LoadedHierarchy hierarchy(version.owner);
  raising_format_errors([&] { version.flow_notes = verifier::verify_methods(version.file, methods, hierarchy); });
}

}  // namespace peep::vm
