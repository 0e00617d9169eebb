// Asking a VM must not bring the kernel's out-of-memory killer down on its program.
#pragma once

#include <cstdint>
#include <string>

namespace peep::stats {

// What this process could still take: the least that the machine, each of its control groups and `ulimit` have to
// spare. UINT64_MAX if none of them says. /proc and /sys are looked for under `root`.
uint64_t spare_memory_bytes(const std::string& root = "");

// Throws a std::runtime_error that says how much `work` takes, unless that can be spared.
void require_spare_memory(uint64_t bytes, const std::string& work);

// For a reply that has a row for each object. Each time it has grown by 32 MiB, checks that there is room to finish it.
void check_reply_growth(uint64_t bytes_before, uint64_t bytes_after);

}  // namespace peep::stats
