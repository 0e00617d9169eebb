#include "vm/instruments/debugger/state/dead_locals.h"

#include <unordered_map>
#include <unordered_set>

#include "gc/fates.h"
#include "vm/instruments/debugger/state/registers.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/tuning.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm::debugger {
namespace {

// A reference fills only the low half of its register.
constexpr uint64_t kDropped = uint64_t{1} << 32;

uint64_t collections_seen = 0;
// The serials of the threads whose dead locals may be young, though their roots are not.
struct YoungHolders : std::unordered_set<uint64_t> {};
// Packed frames cannot be changed for so little, so one collection drops all their dead locals.
struct CollectionsAtUnmount : std::unordered_map<const Actor*, uint64_t> {};

template <class Visit>
void for_each_dead_local(FrameRange frames, Visit visit) {
  for (Frame frame = frames.top; frame.fp != frames.floor; frame = frame.caller()) {
    const Code* code = frame.code();
    if (code == nullptr) continue;
    for (const uint32_t reg : dead_references_of(frame, *code)) {
      if (frame.fp[reg].as<Ref>() != Ref::null) visit(frame.fp[reg]);
    }
  }
}

void move_dead_locals(const gc::Fates& fates) {
  ++collections_seen;
  const gc::Range collected = fates.collected();
  const bool is_full = collected.begin == heap_boundaries().base;
  const YoungHolders held_young = std::exchange(lasting<YoungHolders>(), {});
  for (const Thread* thread : live_threads()) {
    if (!is_full && !thread->has_young_roots && !held_young.contains(thread->serial)) continue;
    for_each_dead_local({thread->stack.top()}, [&](Slot& local) {
      if (local.as<Ref>() < collected.begin) return;
      const Ref moved = fates.destination(local.as<Ref>());
      local = moved != Ref::null ? Slot::of(moved) : Slot{kDropped};
      if (moved != Ref::null) lasting<YoungHolders>().insert(thread->serial);
    });
  }
}

void drop_after_remount(const FrameRange& frames) {
  const auto unmount = lasting<CollectionsAtUnmount>().extract(current_thread->mounts.back().continuation);
  if (unmount.mapped() != collections_seen) for_each_dead_local(frames, [](Slot& local) { local = {kDropped}; });
}

}  // namespace

void follow_dead_locals() {
  events::objects_moving.listen(move_dead_locals);
  events::unmounted.listen([](Continuation& left) { lasting<CollectionsAtUnmount>()[&left] = collections_seen; });
  events::remounted.listen(drop_after_remount);
}

bool is_dropped(Slot value, const Actor& owner) {
  if (value.bits == kDropped) return true;
  return value.bits != 0 && owner.carrier == nullptr && lasting<CollectionsAtUnmount>().at(&owner) != collections_seen;
}

}  // namespace peep::vm::debugger
