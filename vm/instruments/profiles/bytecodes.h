// The class files' instructions executed, and calls, by place.
//
// Code is cut into stretches that are entered only at the start, where an instruction counts all of it. A frame that
// stops short, by a branch, an exception or at exit, gives back the rest. So does one that is unmounted, since it may
// never come back, and it takes the rest again if it does. Each frame finds its counts as it starts: one set for each
// place and translation. Those become rows only on request.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/profiles/places.h"
#include "vm/instruments/profiles/site_table.h"

namespace peep::vm {

// What the stretches of one translation hold. It refers to no class and outlives its code, and equal plans are
// one, so a class that is loaded again and again takes no more room.
struct CountingPlan {
  static constexpr uint32_t kLumpedBytecodes = 0, kLumpedCalls = 1;

  struct Scope {
    MethodId method;
    uint8_t caller;
    bool has_lines;
    LineId caller_line;
    auto operator<=>(const Scope&) const = default;  // NOLINT(modernize-use-nullptr): a false finding
  };
  // Part of a stretch that is all on one line.
  struct Piece {
    uint32_t stretch;
    LineId line;
    uint16_t bytecodes, calls;
    uint8_t scope;
    auto operator<=>(const Piece&) const = default;  // NOLINT(modernize-use-nullptr): a false finding
  };
  // A frame that stands at this offset has not run its stretch's pieces from this one on.
  struct Stop {
    uint32_t offset, piece, stretch;
    auto operator<=>(const Stop&) const = default;  // NOLINT(modernize-use-nullptr): a false finding
  };
  // A stretch whose only way in is a branch out of the middle of another.
  struct SideExit {
    uint32_t stretch;
    Stop from;
    auto operator<=>(const SideExit&) const = default;  // NOLINT(modernize-use-nullptr): a false finding
  };

  // A frame deep in code out of focus can hand its own notes to a callee of this kind, if FrameNotes::shares_with has
  // it.
  static constexpr uint16_t kPlainLumped = 1;

  uint32_t id = 0;
  uint16_t kind = 0;  // that, or 0
  // All of it is charged to one place, as code out of focus is, and every such frame there shares two counts.
  bool is_lumped = false;
  uint32_t stretch_count = 0;
  std::vector<Scope> scopes;
  std::vector<Piece> pieces;  // by stretch
  std::vector<Stop> stops;    // by offset
  std::vector<SideExit> side_exits;

  std::span<const Piece> pieces_after(const Stop& stop) const;
};

// Comes before the first thread.
void watch_bytecodes();

// A plan with no stretches yet; and then the lasting one that equals it, which has an id.
CountingPlan begin_counting_plan(std::span<const Code::Scope> scopes);
const CountingPlan& finish_counting_plan(CountingPlan&& plan);

// By all threads while the total is kept, with what their mounted frames have counted ahead. It is for differences.
[[gnu::visibility("hidden")]] inline bool is_total_kept = false;
[[gnu::visibility("hidden")]] inline int64_t executed_bytecodes = 0;
int64_t bytecodes_counted_ahead(FrameRange frames);

// By return address, the caller's place and the callee's plan.
[[gnu::visibility("hidden")]] inline constinit SiteTable counts_by_call;
// Before the counts lies the first word of the notes that go with them.
inline FrameNotes notes_of_counts(uint64_t* counts) {
  return {static_cast<PlaceId>(counts[-1]), static_cast<uint32_t>(counts[-1] >> 32), counts};
}

// The running thread's innermost frame starts.
void note_entry(const CountingPlan& plan);

struct Work {
  int64_t bytecodes = 0;
  int64_t calls = 0;
  int64_t bulk = 0;  // see bulk.h
};
using WorkRows = Numbering<Place, Work>;
// Every frame must stand at a site.
WorkRows work_so_far();

}  // namespace peep::vm
