#include "interp/handlers/instruments.h"

#include "interp/handlers/dispatch.h"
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
  return after<WideInstruction>(pc);
}

// Finds the frame's counts. `x` is the plan, and `c` its id.
struct CountEntry {
  PEEP_OPERATION(pc, fp, budget) {
    const Instruction* return_address = frame_return_address(fp);
    Slot* caller = advance_bytes(fp, -ptrdiff_t{CallTail::before(return_address).frame_offset});
    uint64_t* counts = counts_by_call.find<uint64_t*>(return_address, running_notes(caller).place, pc->c);
    if (counts == nullptr) [[unlikely]]
      return detour<count_new_entry>(pc, fp, budget);
    running_notes(fp) = {place_of_counts(counts), counts};
    mark_as_noted(fp);
    Next::go(after<WideInstruction>(pc), fp, budget);
  }
};

Instruction* run_lock_probe(Instruction* pc) {
  const Slot* fp = current_thread->fp;
  note_lock_probe(static_cast<LockProbe>(pc->c), fp[pc->b], fp[pc->a]);
  return after(pc);
}

}  // namespace

Handler select::instrument(Instrument instrument) {
  // clang-format off
  switch (instrument) {
    case Instrument::count_entry:   return handle<CountEntry>;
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
