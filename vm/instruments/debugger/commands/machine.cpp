// The VM as a whole: its version, what it can do, its classes and its modules.
#include <filesystem>
#include <sstream>

#include "vm/instruments/debugger/commands/commands.h"
#include "vm/instruments/debugger/commands/shared.h"
#include "vm/instruments/debugger/state/values.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/properties.h"
#include "vm/runtime/classes/module_graph.h"
#include "vm/runtime/classes/registry.h"
#include "vm/runtime/library.h"

namespace peep::vm::debugger {
namespace {

void tell_version(Reader& /*in*/, Writer& out) {
  out.text("Peep " PEEP_VERSION).i4(library::feature_release()).i4(0).text(landmarks::jdk_version()).text("Peep");
}

void tell_id_sizes(Reader& /*in*/, Writer& out) {
  constexpr int kKindsOfId = 5;
  for (int kind = 0; kind < kKindsOfId; ++kind) out.i4(sizeof(Id));
}

constexpr bool kCapabilities[32] = {
    true,   // to watch a field's modification
    true,   // and access
    true,   // to get bytecodes
    true,   // the synthetic attribute
    true,   // owned monitors
    true,   // the contended monitor
    true,   // a monitor's state
    false,  // to redefine classes
    false,  // to add a method
    false,  // to redefine without restriction
    false,  // to pop frames
    true,   // instance filters
    true,   // the source debug extension
    true,   // to request the VM's death event
    false,  // a default stratum
    false,  // instances and referrers
    false,  // monitor events
    true,   // the frames of owned monitors
    false,  // source name filters
    true,   // the constant pool
    false,  // to force an early return
};

template <size_t kCount>
void tell_capabilities(Reader& /*in*/, Writer& out) {
  for (const bool has : std::span(kCapabilities).first(kCount)) out.u1(has);
}

void tell_class_path(Reader& /*in*/, Writer& out) {
  std::error_code is_gone;
  out.text(std::filesystem::current_path(is_gone).native());
  std::vector<std::string> places;
  std::istringstream path(properties::given(properties::kClassPath));
  for (std::string place; std::getline(path, place, ':');) places.push_back(place);
  out.list(places, [&](const std::string& place) { out.text(place); }).count(0);
}

void find_classes(Reader& in, Writer& out) {
  const std::string signature = modified_utf8(in.text());
  out.list(prepared_classes([&](const Class& cls) { return signature_of(cls) == signature; }), [&](const Class* cls) {
    write_type(out, *cls);
    out.i4(status_of(*cls));
  });
}

template <bool kIsGeneric>
void list_classes(Reader& /*in*/, Writer& out) {
  out.list(prepared_classes([](const Class& /*cls*/) { return true; }), [&](const Class* cls) {
    write_type(out, *cls);
    out.text(signature_of(*cls));
    if (kIsGeneric) out.text(generic_signature(*cls, cls->file().attributes));
    out.i4(status_of(*cls));
  });
}

void list_visible_classes(Reader& in, Writer& out) {
  const Loader* loader = existing_loader_of(instance_with(in.id(), *class_loader_class, Error::invalid_class_loader));
  const auto is_visible = [&](Class& cls) {
    const Class& element = cls.element();
    return element.is_primitive() || (loader != nullptr && loader->loaded(element.name) == &element);
  };
  out.list(prepared_classes(is_visible), [&](const Class* cls) { write_type(out, *cls); });
}

struct LoadedModule {
  Object* object;
  std::string_view name;
  Object* loader;
};

std::vector<LoadedModule> loaded_modules() {
  std::vector<LoadedModule> modules;
  const auto add = [&](const Module& module, const Loader& loader) {
    if (module.object != nullptr) modules.push_back({object_at(*module.object), module.name, loader.object()});
  };
  const auto add_all = [&](Loader& loader) {
    for (const Module& module : modules_of(loader).named) add(module, loader);
    if (loader.is_boot()) return add(modules_of(loader).unnamed, loader);
    if (loader.object() != nullptr)
      modules.push_back({loader.object()->get(loader_unnamed_module), {}, loader.object()});
  };
  add_all(boot_loader());
  for (const auto& loader : loaders()) add_all(*loader);
  return modules;
}

LoadedModule read_module(Reader& in) {
  const Object* wanted = object_with(in.id());
  for (const LoadedModule& module : loaded_modules()) {
    if (module.object == wanted) return module;
  }
  throw Refusal{Error::invalid_module};
}

void list_modules(Reader& /*in*/, Writer& out) {
  out.list(loaded_modules(), [&](const LoadedModule& module) { out.id(id_of(module.object)); });
}

// Ids are in no table.
void dispose_objects(Reader& /*in*/, Writer& /*out*/) {}

}  // namespace

std::span<const Command> machine_commands() {
  using enum CommandSet;
  using enum Command::Scope;
  static constexpr Command kCommands[] = {
      {virtual_machine, 1, present, tell_version},
      {virtual_machine, 2, present, find_classes},
      {virtual_machine, 3, present, list_classes<false>},
      {virtual_machine, 7, present, tell_id_sizes},
      {virtual_machine, 12, present, tell_capabilities<7>},
      {virtual_machine, 13, present, tell_class_path},
      {virtual_machine, 14, present, dispose_objects},
      {virtual_machine, 17, present, tell_capabilities<std::size(kCapabilities)>},
      {virtual_machine, 20, present, list_classes<true>},
      {virtual_machine, 22, moment, list_modules},
      {class_loader, 1, lasting, list_visible_classes},
      {module, 1, lasting, [](Reader& in, Writer& out) { out.text(read_module(in).name); }},
      {module, 2, lasting, [](Reader& in, Writer& out) { out.id(id_of(read_module(in).loader)); }},
  };
  return kCommands;
}

}  // namespace peep::vm::debugger
