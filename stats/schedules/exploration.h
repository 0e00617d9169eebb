// What `peep explore` and the VM say to each other.
//
// The tool starts the VM with -Xpeep:explore=LIMIT,SOCKET,… and the VM runs the program up to its first Thread.start.
// There it forks a lane for each socket, which sends `ready`. For each `order` a lane forks a child, which runs the
// rest of the program and sends its results, `outcome` last; the lane then sends `reaped`. A program that ends before
// it starts a thread sends its results on the first socket, with no `ready`.
#pragma once

#include <cstdint>

#include "stats/plumbing/messages.h"
#include "stats/schedules/schedule.h"

namespace peep::stats {

enum class Topic : uint32_t {
  // To the VM.
  shares,  // SiteShare[], for all later orders
  order,   // an Order
  // From the VM.
  ready,
  sightings,  // SiteSighting[]
  cause,      // the class of an uncaught exception
  story,      // a line for each event, of up to four fields between tabs: thread, event, place, the program's place
  outcome,    // an Outcome
  reaped,     // the child's wait status, an int
  // Either way: Deviation[], to follow in the next order, or as they were made.
  deviations,
};

enum class Task : uint32_t {
  survey,  // switch at random, and note which sites touch what another thread touches
  search,  // let the seed choose
  follow,  // make the given deviations
  tell,    // the same, with the program's output and the story
};

struct Order {
  Task task = Task::search;
  uint32_t stall_millis = 0;       // how long in all a search may hold up threads that could run
  bool may_outlast_sleep = false;  // once, beyond that
  uint64_t seed = 0;
  uint64_t patience = UINT64_MAX;  // steps after which the run ends as if it had passed the limit
  uint64_t switches = 0;           // that a run to be told will make
};

enum class Ending : uint32_t { passed, exception, exit_status, deadlock, step_limit, crash };

struct Outcome {
  Ending ending = Ending::passed;
  int32_t status = 0;  // of the exit, or the signal of the crash
  uint64_t steps = 0;
  uint64_t choices = 0;  // switch points at which more than one of the program's threads could run
  uint64_t switches = 0;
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
