// The words of `peep mm PID WORD...`. The client reads them to catch a wrong call, and the VM to act on them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace peep::stats {

// Each enumeration is in the order of its words.
struct MemoryCommand {
  enum class Verb : uint8_t { collect, check, trim, swap_out, set, lock, unlock, info };
  enum class Collection : uint8_t { partial, full, strings, classes };
  enum class Setting : uint8_t { allowed_memory_percent, collect_memory_percent, overhead_percent_exit };
  enum class Info : uint8_t { arrays, areas, objects, classes, layouts, config, map, modules, module_ages, refs, all };

  static constexpr std::string_view kColdest = "--coldest";
  static constexpr std::string_view kAll = "--all";

  // The result points into `words`. Throws std::runtime_error that says what would be valid.
  static MemoryCommand parse(std::span<const std::string> words);

  Verb verb{};
  Collection collection{};
  Setting setting{};
  uint32_t percent = 0;
  Info info{};
  std::span<const std::string> names;  // classes or areas; for swap-out a class, kColdest or kAll
};

enum class Area : uint8_t { young, old, metadata, code, stacks, off_heap };
inline constexpr std::string_view kAreaNames[] = {"young", "old", "metadata", "code", "stacks", "off-heap"};

inline std::string_view name_of(Area area) { return kAreaNames[static_cast<size_t>(area)]; }
// Throws std::runtime_error that lists the areas.
Area area_named(std::string_view name);

std::string_view name_of(MemoryCommand::Setting setting);

}  // namespace peep::stats
