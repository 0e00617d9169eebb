// Slides the marked objects down in order, and updates every slot that points at one.
//
// Forwarding reads only the live map, never the target, so a single pass can update an object's slots and move it.
// Objects move a run of neighbours at a time. Those before the first dead word (the dense prefix) stay where they are.
// On return the cards and the object starts describe the new old generation.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstring>

#include "gc/barrier.h"
#include "gc/cards.h"
#include "gc/fates.h"
#include "gc/model.h"
#include "gc/options.h"
#include "gc/ref.h"
#include "gc/workspace.h"

namespace peep::gc {

template <Model M>
class Compactor {
 public:
  // Plans the slide. Marking is complete.
  Compactor(M& model, Workspace& work, Range collected)
      : model_(model),
        work_(work),
        collected_(collected),
        new_top_(work.live.plan(collected.begin, collected.end)),
        first_moved_(work.live.next_dead(collected.begin, collected.end)) {}

  [[nodiscard]] Ref new_top() const { return new_top_; }

  [[nodiscard]] Fates fates() const { return {work_.live, collected_, new_top_}; }

  // Survivors before `promoted_end` become old. Returns where the young objects now start.
  Ref compact_young(Ref promoted_end) {
    first_young_ = fates().boundary_destination(promoted_end);
    clean_cards({collected_.begin, first_young_});
    for (const SlotGroup& slots : work_.old_slots) {
      slots.for_each([this](Ref* slot) { update_old_slot(slot, 0); });
    }
    slide<true>({collected_.begin, promoted_end});
    if (first_moved_ != collected_.end) {
      slide<false>({promoted_end, collected_.end});
    }
    update_lists();
    return first_young_;
  }

  // All survivors become old. `old_end` is where the old generation ended before.
  Ref compact_all(Ref old_end) {
    first_young_ = new_top_;
    const Ref prefix_end = std::min(first_moved_, old_end);
    if (first_moved_ < new_top_) {
      CardScanner<M> scanner(model_, work_.starts, {collected_.begin, prefix_end}, {first_moved_, collected_.end});
      scanner.scan([this](SlotGroup slots) { slots.for_each([this](Ref* slot) { *slot = forward(*slot); }); });
    }
    clean_cards({collected_.begin, new_top_});
    slide<true>({prefix_end, collected_.end});
    update_lists();
    return first_young_;
  }

 private:
  // Runs are found and prefetched this many at a time.
  static constexpr size_t kRunBatch = 16;
  // The hardware prefetcher takes over in a longer run.
  static constexpr size_t kPrefetchBytes = kKiB;
  // A long run moves in pieces, each while updating its slots has left it in the cache.
  static constexpr size_t kPieceBytes = 4 * kKiB;

  [[nodiscard]] Ref forward(Ref object) const { return object < first_moved_ ? object : work_.live.forward(object); }

  [[gnu::always_inline]] static void prefetch(Range run) {
    const size_t bytes = std::min(bytes_between(run.begin, run.end), kPrefetchBytes);
    for (size_t offset = 0; offset < bytes; offset += kCacheLine) {
      __builtin_prefetch(address_of(run.begin) + offset);
    }
    __builtin_prefetch(address_of(run.begin) + bytes - 1);
  }

  // The slot is about to move down by `distance` bytes, and will then be part of an old object.
  void update_old_slot(Ref* slot, size_t distance) {
    const Ref target = forward(*slot);
    *slot = target;
    if (target >= first_young_) {
      remember(slot - distance / sizeof(Ref));
    }
  }

  template <bool kPromote>
  [[gnu::noinline]] void slide(Range range) {
    std::array<Range, kRunBatch> runs{};
    Ref next = work_.live.next_live(range.begin, range.end);
    while (next != range.end) {
      size_t count = 0;
      for (; count < kRunBatch && next != range.end; ++count) {
        runs[count] = {next, work_.live.next_dead(next, range.end)};
        prefetch(runs[count]);
        next = work_.live.next_live(runs[count].end, range.end);
      }
      for (size_t i = 0; i < count; ++i) {
        slide_run<kPromote>(runs[i]);
      }
    }
  }

  template <bool kPromote>
  [[gnu::always_inline]] void slide_run(Range run) {
    assert(work_.live.forward(run.begin) <= run.begin && "objects only slide down");
    const size_t distance = bytes_between(work_.live.forward(run.begin), run.begin);
    std::byte* object = address_of(run.begin);
    std::byte* const end = address_of(run.end);
    while (object != end) {
      std::byte* const piece = object;
      std::byte* const piece_end = piece + std::min(kPieceBytes, static_cast<size_t>(end - piece));
      while (object < piece_end) {
        const size_t bytes = model_.size_of(ref_of(object));
        if constexpr (kPromote) {
          model_.for_each_slot(ref_of(object), [&](Ref* slot) { update_old_slot(slot, distance); });
          work_.starts.record(ref_of(object - distance), ref_of(object - distance + bytes));
        } else {
          model_.for_each_slot(ref_of(object), [this](Ref* slot) { *slot = forward(*slot); });
        }
        object += bytes;
      }
      if (distance != 0) {
        std::memmove(piece - distance, piece, static_cast<size_t>(object - piece));
      }
    }
  }

  void update_lists() {
    for (const auto& [slot, target] : work_.roots) {
      *slot = forward(target);
    }
    for (Ref& reference : work_.pending) {
      reference = forward(reference);
    }
  }

  M& model_;
  Workspace& work_;
  Range collected_;
  Ref new_top_;
  Ref first_moved_;
  Ref first_young_ = Ref::null;
};

}  // namespace peep::gc
