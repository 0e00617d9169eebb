// The shared page as a file: PID.stats in the user's folder. docs/statistics.md gives the layout byte by byte.
//
// The VM holds a write lock on the file from before its first byte is written. The kernel drops the lock however the
// VM ends, so a file with contents and no lock is stale, whoever has the pid now.
#pragma once

#include <sys/types.h>

#include <array>
#include <cstdint>

#include "stats/counters/sample_board.h"
#include "stats/counters/statistics.h"
#include "stats/discovery/user_folder.h"
#include "stats/plumbing/board.h"

namespace peep::stats {

inline constexpr std::array<char, 8> kPageMagic = {'P', 'E', 'E', 'P', 'S', 'T', 'A', 'T'};
inline constexpr uint32_t kPageVersion = 1;

// Posting makes no system call, so the CPU times are as of the last start or end of a collection. A reader asks the
// kernel for the rest.
struct PagePost {
  Statistics statistics;
  SampleClock clock;
  int64_t is_collecting = 0;
};

// The command line follows, to the end of the file. Every version starts with the magic and its number.
struct PageLayout {
  std::array<char, 8> magic = kPageMagic;
  uint32_t version = kPageVersion;
  pid_t pid = 0;
  int64_t start_time_ms = 0;
  Board<PagePost> board;
};
static_assert(sizeof(PageLayout) == 3360, "a new layout needs a new kPageVersion");

// Empty, with errno set, on failure. Follows no symbolic link and never blocks.
Descriptor open_page(const UserFolder& folder, pid_t pid);

bool lock_page(const Descriptor& page);
bool is_page_locked(const Descriptor& page);

// Does nothing to the page of a VM that is running or starting.
void remove_page_if_stale(const UserFolder& folder, pid_t pid);

}  // namespace peep::stats
