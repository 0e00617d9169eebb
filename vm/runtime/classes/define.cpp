// Turns a class file into a Class (JVMS 5.3.5).
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <optional>
#include <utility>

#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/text.h"
#include "vm/classfile/same_code.h"
#include "vm/runtime/classes/access.h"
#include "vm/runtime/classes/constraints.h"
#include "vm/runtime/classes/copies.h"
#include "vm/runtime/classes/exemptions.h"
#include "vm/runtime/classes/layout.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/classes/modules.h"
#include "vm/runtime/classes/origin.h"
#include "vm/runtime/classes/package_access.h"
#include "vm/runtime/classes/parsing.h"
#include "vm/runtime/classes/registry.h"
#include "vm/runtime/classes/unloading.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/library.h"
#include "vm/runtime/objects/handle.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/log.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/threads/fiber.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

// Marks a class whose supertypes this thread is loading, so that meeting it again is a circularity.
class LoadingSupertypes {
 public:
  explicit LoadingSupertypes(const Class& cls) : entry_{current_thread, &cls} {
    for (const auto& [thread, other] : in_progress) {
      if (thread == current_thread && other->loader == cls.loader && other->name == cls.name) {
        raise(errors::kClassCircularity, cls.name);
      }
    }
    in_progress.push_back(entry_);
  }
  ~LoadingSupertypes() { std::erase(in_progress, entry_); }
  LoadingSupertypes(const LoadingSupertypes&) = delete;
  LoadingSupertypes& operator=(const LoadingSupertypes&) = delete;

 private:
  using Entry = std::pair<Thread*, const Class*>;
  static inline std::vector<Entry> in_progress;
  Entry entry_;
};

std::string choose_name(const Class& cls, const Definition& definition) {
  const std::string_view declared = cls.pool().class_name(cls.file().this_class);
  const std::string_view expected = definition.expected_name.empty() ? declared : definition.expected_name;
  if (definition.is_hidden) {
    static uint64_t hidden_classes = 0;
    return fmt::format("{}+0x{:016x}", expected, ++hidden_classes);
  }
  if (expected != declared) raise(errors::kNoClassDefFound, fmt::format("{} (wrong name: {})", expected, declared));
  if (!cls.loader->is_trusted && library::is_reserved_name(declared)) {
    raise(errors::kSecurity, "Prohibited package name: " + dotted(declared.substr(0, declared.rfind('/'))));
  }
  return std::string(declared);
}

void check_not_sealed_against(Class& cls, Class& super) {
  if (!super.file().attribute("PermittedSubclasses")) return;
  const auto refuse = [&](SealBreach breach) {
    raise(errors::kIncompatibleClassChange, library::describe_seal_breach(cls, super, breach));
  };
  if (!in_same_module(cls, super)) refuse(SealBreach::other_module);
  if (!cls.is(acc::kPublic) && !in_same_package(cls, super)) refuse(SealBreach::other_package);
  if (std::ranges::none_of(super.file().index_list(super.file().attributes, "PermittedSubclasses"),
                           [&](uint16_t index) { return super.pool().class_name(index) == cls.name; })) {
    refuse(SealBreach::not_listed);
  }
}

void check_supertype_access(Class& cls, Class& super) {
  if (can_access(cls, super)) return;
  if (super.is(acc::kPublic)) {
    raise(errors::kIllegalAccess,
          fmt::format("{} check failed: {}", super.is_interface() ? "superinterface" : "superclass access",
                      module_access_problem(cls, super)));
  }
  const std::string_view kind =
      super.is_interface() ? "superinterface" : (super.is(acc::kAbstract) ? "abstract superclass" : "superclass");
  raise(errors::kIllegalAccess, fmt::format("class {} cannot access its {} {} ({})", cls.java_name(), kind,
                                            super.java_name(), describe_places(cls, super)));
}

void load_supertypes(Class& cls, const Handle& protection_domain, bool is_from_image) {
  // The JDK has no circularity, but an agent that is shown a supertype may itself need the class.
  std::optional<LoadingSupertypes> guard;
  if (!is_from_image || !cls.loader->is_boot()) guard.emplace(cls);
  check_native_stack();
  const auto load = [&](uint16_t index) -> Class& {
    Class& super = load_class(*cls.loader, cls.pool().class_name(index));
    check_package_access(*cls.loader, protection_domain, super);
    return super;
  };
  std::vector<Class*> interfaces;
  for (const uint16_t index : cls.file().interfaces) {
    Class& interface = load(index);
    if (!interface.is_interface()) {
      raise(errors::kIncompatibleClassChange,
            fmt::format("class {} can not implement {}, because it is not an interface", cls.java_name(),
                        interface.java_name()));
    }
    interfaces.push_back(&interface);
  }
  set_supertypes(cls, cls.file().super_class == 0 ? nullptr : &load(cls.file().super_class), std::move(interfaces));
}

void record_access_to_supertypes(Class& cls) {
  if (cls.super != nullptr) record_package_access(*cls.loader, cls, *cls.super);
  for (Class* interface : cls.interfaces) record_package_access(*cls.loader, cls, *interface);
}

void check_hierarchy(Class& cls) {
  if (cls.super == nullptr) return;
  Class& super = *cls.super;
  if (super.is_interface()) {
    raise(errors::kIncompatibleClassChange,
          fmt::format("class {} has interface {} as super class", cls.java_name(), super.java_name()));
  }
  if (super.is(acc::kFinal)) {
    raise(errors::kIncompatibleClassChange,
          fmt::format("class {} cannot inherit from final class {}", cls.java_name(), super.java_name()));
  }
  check_not_sealed_against(cls, super);
  check_accessor_superclass(cls);
  check_supertype_access(cls, super);
  // From the last, as HotSpot does.
  for (auto interface = cls.interfaces.rbegin(); interface != cls.interfaces.rend(); ++interface) {
    check_not_sealed_against(cls, **interface);
    check_supertype_access(cls, **interface);
  }
  for (const Method& method : cls.methods) {
    if (const Method* overridden = overridden_final_method(method)) {
      raise(errors::kIncompatibleClassChange,
            fmt::format("class {} overrides final method {}.{}{}", cls.java_name(), overridden->owner->java_name(),
                        method.name, method.descriptor));
    }
  }
}

void check_name_is_free(Class& cls) {
  if (cls.is_hidden) return;
  if (cls.loader->loaded(cls.name) != nullptr) {
    raise(errors::kLinkage,
          fmt::format("loader {} attempted duplicate {} definition for {}.", describe_loader(*cls.loader),
                      cls.is_interface() ? "interface" : "class", cls.java_name()));
  }
  check_constraints(*cls.loader, cls);
}

void mark_rewritten_methods(Class& cls, const ClassFile& original) {
  for (Method& method : cls.methods) {
    method.is_rewritten = std::ranges::none_of(original.methods, [&](const MemberInfo& was) {
      return was.name == method.name && was.descriptor == method.descriptor &&
             has_same_code(original.pool, was, cls.pool(), method);
    });
  }
}

void announce(const Class& cls, std::string_view source) {
  ++counters.classes_loaded;
  PEEP_LOG(class_, "loaded {} from {}", cls.java_name(), source);
  if (options().verbose_class) {
    std::puts(stats::escape_for_terminal(fmt::format("[class,load] {} source: {}", cls.java_name(), source)).c_str());
    std::fflush(stdout);
  }
}

}  // namespace

Class& define_class(Loader& loader, std::vector<uint8_t> bytes, const Definition& definition) {
  const Handle loader_object(loader.object());
  const Handle protection_domain(definition.protection_domain);
  const Handle class_data(definition.class_data);
  ArrivingClass arriving{loader, definition.expected_name, protection_domain, std::move(bytes)};
  if (!definition.is_hidden && !definition.is_unannounced) events::class_arriving.with_allocation_allowed(arriving);
  const bool is_transformed = !arriving.original.empty();
  const Checks checks = checks_for(loader, definition.is_from_image && !is_transformed, definition.is_hidden);
  if (!loader.is_boot() || definition.is_hidden) collect_if_classes_have_grown();

  auto made = std::make_unique<Class>();
  made->version->file = parse_class_file(std::move(arriving.bytes), checks.format);
  made->version->untransformed = std::move(arriving.untransformed);
  made->loader = &loader;
  made->flags = made->file().flags;
  made->is_hidden = definition.is_hidden;
  made->is_privileged = loader.is_trusted || definition.is_privileged;
  made->nest_host = definition.nest_host;
  made->name = choose_name(*made, definition);
  load_supertypes(*made, protection_domain, definition.is_from_image);
  made->origin = &origin_for(*made, definition);
  made->needs_verification = (checks.verifies || (is_transformed && options().verify)) && !library::is_accessor(*made);
  lay_out_members(*made);
  if (checks.format) check_hierarchy(*made);
  if (is_transformed && definition.is_from_image) mark_rewritten_methods(*made, ClassFile(arriving.original));
  // While an agent ran, it or another thread may have come for the same class.
  if (Class* twin = definition.is_found_by_boot_loader ? loader.loaded(made->name) : nullptr) {
    if (twin->first_version().file.bytes == arriving.original && made->file().bytes != arriving.original) {
      stats::print_message(stats::escape_for_terminal(fmt::format(
          "warning: an agent's change to {} is lost, since the class was needed while it was being transformed",
          made->java_name())));
    }
    return *twin;
  }
  check_name_is_free(*made);

  // Nothing from here on runs Java code, so the name stays free.
  Class& cls = register_class(std::move(made));
  if (!loader.is_boot() || cls.is_hidden || protection_domain != nullptr) {
    if (!attempt([&] { create_mirror(cls); })) {
      unregister_class(cls);
      pass_on();
    }
    mirror_of(cls)->set(library::mirror_protection_domain(), protection_domain);
    mirror_of(cls)->set(mirror_class_data, class_data);
  }
  record_access_to_supertypes(cls);
  if (!cls.is_hidden) record_class(loader, cls);
  if (cls.is_hidden && definition.is_strong) loader.strong_hidden_classes.push_back(&cls);
  cls.state = Class::State::loaded;
  note_overrides(cls);
  note_defined(cls);
  announce(cls, definition.source);
  return cls;
}

}  // namespace peep::vm
