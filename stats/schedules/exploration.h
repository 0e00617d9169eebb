// What `peep explore` and the VM say to each other.
//
// The tool starts the VM with -Xpeep:explore=LIMIT,STALE,SOCKET,… and the VM runs the program up to its first
// Thread.start. There it forks a lane for each socket, which sends `ready`. For each `order` a lane forks a child,
// which runs the rest of the program and sends its results, `outcome` last; the lane then sends `reaped`. A program
// that ends before it starts a thread sends its results on the first socket, with no `ready`, and so does one that is
// given a schedule. STALE is 1 if any order may have stale reads.
#pragma once

#include <cstdint>

#include "stats/plumbing/messages.h"
#include "stats/schedules/schedule.h"

namespace peep::stats {

enum class Topic : uint32_t {
  // To the VM.
  shares,  // SiteShare[], for all later orders
  order,   // an Order
  go_on,   // after `changing`
  // From the VM.
  ready,
  changing,   // see vm/host/io/file_changes.h
  spawned,    // the program has started a process
  sightings,  // SiteSighting[]
  unmatched,  // a line for each --only or --skip that has matched no class
  cause,      // the class of the exception, the lines of the race, or why a test was skipped
  story,      // a line for each event, of up to four fields between tabs: thread, event, place, the program's place
  outcome,    // an Outcome
  reaped,     // the child's wait status, an int
  // Either way: Deviation[], to follow in the next order, or as they were made.
  deviations,
  translations,  // likewise, from a survey: the methods that it has translated, as uintptr_t[]
  highlights,    // likewise: the numbers of the steps at which threads meet, as uint64_t[]
};

enum class Task : uint32_t {
  survey,   // switch at random, and note which sites touch what another thread touches
  search,   // let the seed choose
  follow,   // make the given deviations
  outline,  // the same, and find the highlights
  tell,     // the same, with the program's output and a story that has the given highlights
};

// What the specification allows, and a search may add to its choices.
struct Tries {
  bool stale_reads = false;
  bool spurious_wakeups = false;
  bool timeouts = false;
};

struct Order {
  Task task = Task::search;
  uint32_t stall_millis = 0;       // how long in all a search may hold up threads that could run
  bool may_outlast_sleep = false;  // once, beyond that
  Tries tries{};
  bool is_open_ended = false;  // the step limit moves on while the run gets somewhere
  uint32_t threads = 0;        // that the surveys saw started
  uint64_t seed = 0;
  uint64_t step_limit = kDefaultStepLimit;
  uint64_t patience = UINT64_MAX;  // steps after which the run ends as if it had passed the limit
  uint64_t switches = 0;           // that a run to be told will make
};

enum class Ending : uint32_t { passed, exception, exit_status, deadlock, step_limit, crash, race, test };

struct Outcome {
  Ending ending = Ending::passed;
  int32_t status = 0;  // of the exit, or the signal of the crash
  uint64_t steps = 0;
  uint64_t choices = 0;  // switch points at which more than one of the program's threads could run
  uint64_t switches = 0;
  uint64_t threads = 0;      // that it has started
  uint64_t deviations = 0;   // that it has made
  uint64_t fingerprint = 0;  // of all switches and other choices
};

// What a survey saw of one site.
struct SiteSighting {
  uint32_t site;
  uint32_t context;  // the program's call that led to it, or 0 if it is the program's own
  uint32_t visits;
  uint32_t is_contested;
};

// How much of the search a site deserves. Those of the contested sites add up to 1, and the rest are 0.
struct SiteShare {
  uint32_t site;
  float share;
  uint32_t visits;  // in a typical run
};

using Message = MessageOn<Topic>;

}  // namespace peep::stats
