#include "vm/instruments/profiles/counting_instructions.h"

#include "interp/handlers/common_operations.h"
#include "vm/instruments/profiles/bytecodes.h"

namespace peep::vm {
namespace {

[[gnu::always_inline]] inline FrameNotes& running_notes(Slot* fp) {
  return notes_at(advance_bytes(fp, allowance.notes_distance));
}

struct CountStretch {
  PEEP_OPERATION(pc, fp, carried) {
    ++running_notes(fp).counts[static_cast<uint32_t>(pc->c)];
    if (is_total_kept) [[unlikely]]
      executed_bytecodes += pc->a - pc->b;
    Next::go(after(pc), fp, carried);
  }
};

struct CountLumped {
  PEEP_OPERATION(pc, fp, carried) {
    uint64_t* counts = running_notes(fp).counts;
    counts[CountingPlan::kLumpedBytecodes] += pc->a - pc->b;
    counts[CountingPlan::kLumpedCalls] += pc->c;
    if (is_total_kept) [[unlikely]]
      executed_bytecodes += pc->a - pc->b;
    Next::go(after(pc), fp, carried);
  }
};

Instruction* count_new_entry(Instruction* pc) {
  note_entry(*as<WideInstruction>(pc).pointer<CountingPlan>());
  return after<EntryInstruction>(pc);
}

struct CountEntry {
  PEEP_OPERATION(pc, fp, carried) {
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
          return detour<count_new_entry>(pc, fp, carried);
        entry.return_address = return_address;
        entry.caller_place = site_generation | caller.place;
        entry.counts = counts;
      }
      running_notes(fp) = notes_of_counts(entry.counts);
    }
    mark_as_noted(fp);
    Next::go(after<EntryInstruction>(pc), fp, carried);
  }
};

using operand::internal;
using operand::number;

constexpr Declaration kEntryDeclaration = declare<EntryInstruction>(
    "count_entry", {.a = internal("plan's kind"), .c = internal("plan's id"), .x = internal("plan")});
constexpr Extension kEntryThenStretch{kEntryDeclaration, handle<CountEntry, CountStretch>};
constexpr Extension kEntryThenLumped{kEntryDeclaration, handle<CountEntry, CountLumped>};

constexpr Extension kCountStretch{
    declare<Instruction>("count_stretch", {.a = number("bytecodes"), .b = number("skipped"), .c = number("stretch")}),
    handle<CountStretch>};
constexpr Extension kCountLumped{
    declare<Instruction>("count_lumped", {.a = number("bytecodes"), .b = number("skipped"), .c = number("calls")}),
    handle<CountLumped>};

}  // namespace

const Extension& entry_instruction(bool is_lumped) { return is_lumped ? kEntryThenLumped : kEntryThenStretch; }

const Extension& counter_instruction(bool is_lumped) { return is_lumped ? kCountLumped : kCountStretch; }

Fusion fuse_after_counter(std::span<const Handler> run) {
  constexpr AnyOf<CountStretch, CountLumped> kCounters;
  constexpr AnyOf<ops::GetField<uint32_t>, ops::Increment, ops::Move, ops::Charge, ops::GuardReceiver> kCommonest;
  return match_any<Family<AnyOf<ops::Increment>{}, AnyOf<ops::Jump<true>>{}, kCounters, ops::kCommon>,
                   Family<kCounters, kCommonest, ops::kCommon>, Family<kCounters, ops::kCommon>,
                   Family<kCommonest | AnyOf<ops::Jump<false>, ops::Jump<true>>{}, kCounters>>(run);
}

}  // namespace peep::vm
