#include "interp/handlers/instruments.h"

#include "interp/handlers/common_operations.h"
#include "interp/slow_paths.h"
#include "vm/profile/bytecodes.h"
#include "vm/profile/locks.h"

namespace peep::vm {
namespace {

[[gnu::always_inline]] inline FrameNotes& running_notes(Slot* fp) {
  return notes_at(advance_bytes(fp, allowance.notes_distance));
}

// `a` is the number of bytecodes in the stretch, and `c` the stretch's number.
struct CountStretch {
  PEEP_OPERATION(pc, fp, budget) {
    ++running_notes(fp).counts[static_cast<uint32_t>(pc->c)];
    executed_bytecodes += pc->a;
    Next::go(after(pc), fp, budget);
  }
};

// `b` is the number of calls in it.
struct CountLumped {
  PEEP_OPERATION(pc, fp, budget) {
    uint64_t* counts = running_notes(fp).counts;
    counts[CountingPlan::kLumpedBytecodes] += pc->a;
    counts[CountingPlan::kLumpedCalls] += pc->b;
    executed_bytecodes += pc->a;
    Next::go(after(pc), fp, budget);
  }
};

Instruction* count_new_entry(Instruction* pc) {
  note_entry(*as<WideInstruction>(pc).pointer<CountingPlan>());
  return after<EntryInstruction>(pc);
}

struct CountEntry {
  PEEP_OPERATION(pc, fp, budget) {
    auto& entry = as<EntryInstruction>(pc);
    const Instruction* return_address = frame_return_address(fp);
    const FrameNotes& caller =
        running_notes(advance_bytes(fp, -ptrdiff_t{CallTail::before(return_address).frame_offset}));
    if ((caller.shares_with & entry.a) != 0) {
      running_notes(fp) = caller;
    } else {
      if (entry.return_address != return_address || entry.caller_place != (site_generation | caller.place)) {
        auto* counts = counts_by_call.find<uint64_t*>(return_address, caller.place, entry.c);
        if (counts == nullptr) [[unlikely]]
          return detour<count_new_entry>(pc, fp, budget);
        entry.return_address = return_address;
        entry.caller_place = site_generation | caller.place;
        entry.counts = counts;
      }
      running_notes(fp) = notes_of_counts(entry.counts);
    }
    mark_as_noted(fp);
    Next::go(after<EntryInstruction>(pc), fp, budget);
  }
};

Instruction* run_lock_probe(Instruction* pc) {
  const Slot* fp = current_thread->fp;
  note_lock_probe(static_cast<LockProbe>(pc->c), fp[pc->b], fp[pc->a]);
  return after(pc);
}

}  // namespace

Handler select::fuse_after_count(std::span<const Handler> run) {
  return Family<AnyOf<CountStretch, CountLumped>{}, ops::kCommon>::match(run);
}

Handler select::instrument(Instrument instrument) {
  // clang-format off
  switch (instrument) {
    case Instrument::enter_stretch: return handle<CountEntry, CountStretch>;
    case Instrument::enter_lumped:  return handle<CountEntry, CountLumped>;
    case Instrument::count_stretch: return handle<CountStretch>;
    case Instrument::count_lumped:  return handle<CountLumped>;
    case Instrument::monitor_enter: return stop_for<enter_monitor>;
    case Instrument::monitor_exit:  return detour<exit_monitor>;
    case Instrument::lock_probe:    return detour<run_lock_probe>;
  }
  // clang-format on
  __builtin_unreachable();
}

}  // namespace peep::vm
