// What the machine, the control groups and `ulimit` allow this process. /proc and /sys are looked for under `root`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace peep::stats {

// The kernel's estimate of what can be taken without swapping.
std::optional<uint64_t> available_machine_bytes(const std::string& root = "");

// Each is the least of the process's own group and the groups above it, or UINT64_MAX if none has a limit.
struct GroupMemory {
  uint64_t limit_bytes = UINT64_MAX;
  uint64_t spare_bytes = UINT64_MAX;
};
GroupMemory group_memory(const std::string& root = "");

// How many processors the tightest quota could keep busy, rounded up.
std::optional<uint64_t> group_processors(const std::string& root = "");

// Mappings count against these limits even if they are never touched.
struct MappingLimit {
  std::string_view name;  // "ulimit -v"
  uint64_t limit_bytes;
  uint64_t spare_bytes;
};
// The limit that will leave the least for private, writable memory once `file_bytes` more of files are mapped.
std::optional<MappingLimit> tightest_mapping_limit(uint64_t file_bytes = 0);

}  // namespace peep::stats
