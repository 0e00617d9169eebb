// What `peep test` and its VMs say to each other.
//
// The tool starts each VM with -Xpeep:suite=SOCKET and the runner of tools/suite/java/ as its program. That warms JUnit
// up, and the VM says `ready`. For each `order` it then forks a child, which carries the order out; the VM says `ended`
// when the child has. The VM never runs the user's code itself, so every child starts from the same state.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "stats/plumbing/messages.h"

namespace peep::stats::suite {

enum class Topic : uint32_t {
  order,  // fields, for the runner
  go_on,  // after `changing`
  // The rest come from the VM.
  ready,
  began,        // the child's pid, which is also its process group
  note,         // fields, from the runner
  methods,      // four fields for each method that this child's tallies have not named yet: see TallyLine::method
  tally,        // TallyLine[]: the work since the last one
  line_prints,  // fields: a class, and then a method's name and its LinePrint[], for each method
  unmatched,    // fields: each --only or --skip that has matched no class
  outside,      // something that the run has depended on, such as "input"
  changing,     // see vm/host/io/file_changes.h
  stuck,        // every thread is blocked for good; with their stacks
  ended,        // the child's wait status, an int
};
using Message = MessageOn<Topic>;

inline constexpr std::array<std::string_view, 6> kCountNames = {"objects", "bytes",  "bytecodes",
                                                                "bulk",    "throws", "threads"};
enum Count : uint8_t { kObjects, kBytes, kBytecodes, kBulk, kThrows, kThreads };
using Counts = std::array<int64_t, kCountNames.size()>;

// Whose work it is.
enum class Share : uint32_t {
  none,   // finding the test and its arguments
  setup,  // its class's fixtures, and static initialisers
  own,
};

struct TallyLine {
  uint32_t method;  // by its place in the `methods` so far, each a class, a name, a descriptor and a file
  int32_t line;
  Share share;
  uint32_t unused = 0;
  Counts counts{};
};

// A hash of the code on a line of a method. It stays the same when the line moves.
struct LinePrint {
  int32_t line;
  uint32_t hash;
};

// Each field has its length before it, in four bytes, the highest first.
std::string pack_fields(const std::vector<std::string>& fields);
std::vector<std::string> unpack_fields(std::string_view bytes);

}  // namespace peep::stats::suite
