#include "vm/instruments/profiles/counting_instructions.h"

#include "interp/handlers/common_operations.h"
#include "vm/instruments/profiles/bytecodes.h"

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

}  // namespace

Handler entry_handler(bool is_lumped) {
  return is_lumped ? handle<CountEntry, CountLumped> : handle<CountEntry, CountStretch>;
}

Handler counter_handler(bool is_lumped) { return is_lumped ? handle<CountLumped> : handle<CountStretch>; }

Handler fuse_after_counter(std::span<const Handler> run) {
  return Family<AnyOf<CountStretch, CountLumped>{}, ops::kCommon>::match(run);
}

}  // namespace peep::vm
