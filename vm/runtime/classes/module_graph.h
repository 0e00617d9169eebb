// The VM's copy of the module graph, which java.lang.Module builds and access checks read.
//
// A module belongs to its loader and goes when that is unloaded. Edges therefore hold serial numbers, which are
// never reused, and not pointers.
#pragma once

#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "vm/runtime/classes/loader.h"

namespace peep::vm {

struct Module {
  static inline uint64_t last_serial = 0;

  uint64_t serial = ++last_serial;
  std::string name;  // empty for an unnamed module
  std::string version;
  Ref* object = nullptr;  // null until defined, and for the unnamed module of any loader but the boot loader
  bool is_open = false;
  bool is_part_of_jdk = false;
  bool reads_all_unnamed = false;
  bool reads_agents = false;  // the unnamed modules of the boot and the application loader
  std::unordered_set<uint64_t> reads;

  bool is_named() const { return !name.empty(); }
};

// A package of a named module.
struct Package {
  Module* module = nullptr;
  bool is_exported_to_all = false;
  bool is_exported_to_all_unnamed = false;
  std::vector<uint64_t> exported_to{};
};

struct LoaderModules {
  struct NameHash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  // The name has slashes. Null for a package of the unnamed module.
  Package* find_package(std::string_view name) {
    const auto found = packages.find(name);
    return found == packages.end() ? nullptr : &found->second;
  }

  Module unnamed;
  std::forward_list<Module> named;
  std::unordered_map<std::string, Package, NameHash, std::equal_to<>> packages;
};

LoaderModules& modules_of(Loader& loader);

// It exists from the start, and holds every class until the JDK has defined it.
Module& java_base();

}  // namespace peep::vm
