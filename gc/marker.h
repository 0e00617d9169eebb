// Marking, and the processing of java.lang.ref objects.
//
// Everything below the collected range counts as live, null included. An object's first bit is set when it is pushed,
// so it is pushed once; the rest are set when it is scanned. Nothing moves here, and the only heap writes clear
// referents. A full collection dirties the card of every slot that holds a reference, which lets compaction find the
// slots of the dense prefix without walking its objects.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "gc/barrier.h"
#include "gc/cards.h"
#include "gc/model.h"
#include "gc/options.h"
#include "gc/ref.h"
#include "gc/workspace.h"

namespace peep::gc {

struct SoftPolicy {
  bool clear_all;     // The alternative is to run out of memory.
  size_t free_bytes;  // Otherwise the model decides, knowing this.
};

struct MarkResult {
  size_t dirty_cards = 0;
  size_t roots = 0;
  bool kept_soft_referents = false;
};

template <Model M, Collection kKind>
class Marker {
 public:
  Marker(M& model, Workspace& work, Ref heap_base, Range collected, SoftPolicy soft)
      : model_(model),
        work_(work),
        heap_base_(heap_base),
        collected_(collected),
        soft_(soft),
        stack_top_(work.mark_stack.as<Ref>()) {}

  MarkResult run() {
    model_.for_each_root(kKind, [this](Ref* slot) {
      ++result_.roots;
      trace_root(slot);
    });
    if constexpr (kKind == Collection::partial) {
      trace_dirty_cards();
    }
    drain();
    process_references();
    model_.sweep_weak_roots(kKind, [this](Ref* slot) {
      if (!is_live(*slot)) {
        return false;
      }
      trace_root(slot);
      return true;
    });
    return result_;
  }

 private:
  // Objects wait this long between their prefetch and their scan.
  static constexpr size_t kQueueLength = 8;
  // Larger objects are scanned a slice at a time, so that one array cannot flood the stack.
  static constexpr size_t kSliceBytes = 16 * kKiB;

  [[nodiscard]] bool is_live(Ref object) const { return object < collected_.begin || work_.live.is_marked(object); }

  void push(Ref object) {
    if (work_.live.try_mark(object)) {
      *stack_top_++ = object;
    }
  }

  void trace_root(Ref* slot) {
    if (*slot >= collected_.begin) {
      work_.roots.push_back({slot, *slot});
      push(*slot);
    }
  }

  void trace(const Ref* slot) {
    const Ref target = *slot;
    if (target >= collected_.begin) {
      if constexpr (kKind == Collection::full) {
        remember(slot);
      }
      push(target);
    }
  }

  void trace_dirty_cards() {
    CardScanner<M> scanner(model_, work_.starts, {heap_base_, collected_.begin}, collected_);
    result_.dirty_cards = scanner.scan([this](SlotGroup slots) {
      work_.old_slots.push_back(slots);
      slots.for_each([this](const Ref* slot) { push(*slot); });
    });
  }

  void drain() {
    drain_stack();
    while (!work_.remainders.empty()) {
      scan_slice();
      drain_stack();
    }
  }

  [[gnu::noinline]] void drain_stack() {
    const Ref* const bottom = work_.mark_stack.as<Ref>();
    std::array<Ref, kQueueLength> queue{};
    size_t head = 0;
    size_t tail = 0;
    while (true) {
      while (stack_top_ != bottom && tail - head < kQueueLength) {
        const Ref object = *--stack_top_;
        __builtin_prefetch(address_of(object));
        queue[tail++ % kQueueLength] = object;
      }
      if (head == tail) {
        return;
      }
      scan(queue[head++ % kQueueLength]);
    }
  }

  [[gnu::always_inline]] void scan(Ref object) {
    const size_t bytes = model_.size_of(object);
    work_.live.mark_extent(object, bytes);
    if (model_.strength_of(object) != Strength::none) [[unlikely]] {
      scan_reference(object);
    } else if (bytes > kSliceBytes) [[unlikely]] {
      work_.remainders.push_back({object, {object, advance(object, bytes)}});
    } else {
      model_.for_each_slot(object, [this](const Ref* slot) { trace(slot); });
    }
    if constexpr (kKind == Collection::full) {
      model_.for_each_attached_root(object, [this](Ref* slot) { trace_root(slot); });
    }
  }

  void scan_slice() {
    const auto [object, rest] = work_.remainders.back();
    const Ref end = advance(rest.begin, std::min(kSliceBytes, bytes_between(rest.begin, rest.end)));
    if (end == rest.end) {
      work_.remainders.pop_back();
    } else {
      work_.remainders.back().range.begin = end;
    }
    model_.for_each_slot_in(object, address_of(rest.begin), address_of(end), [this](const Ref* slot) { trace(slot); });
  }

  [[gnu::noinline]] void scan_reference(Ref reference) {
    const Ref* const untraced = discover(reference) ? model_.referent_slot(reference) : nullptr;
    model_.for_each_slot(reference, [&](const Ref* slot) {
      if (slot != untraced) {
        trace(slot);
      }
    });
  }

  // Whether the referent's fate is left to process_references. If not, it is traced like any other slot.
  bool discover(Ref reference) {
    const Ref* const slot = model_.referent_slot(reference);
    if (!discovering_ || is_live(*slot)) {
      return false;
    }
    if (model_.strength_of(reference) == Strength::soft && !soft_.clear_all &&
        !model_.should_clear_soft(reference, soft_.free_bytes)) {
      result_.kept_soft_referents = true;
      return false;
    }
    if constexpr (kKind == Collection::full) {
      remember(slot);
    }
    work_.discovered.push_back(reference);
    return true;
  }

  // Soft and weak references are cleared before finalisation revives anything, and phantom references after it.
  // As in HotSpot, a reference object that only a finalisable object reaches holds its referent strongly this time.
  void process_references() {
    discovering_ = false;
    clear_dead_referents(Strength::soft);
    clear_dead_referents(Strength::weak);

    // All are chosen before any is revived, so finalisable objects that reach each other fall due together.
    const size_t first_due = work_.pending.size();
    for_each_dead_referent(Strength::final, [](Ref* /*slot*/) {});
    for (size_t i = first_due; i < work_.pending.size(); ++i) {
      push(*model_.referent_slot(work_.pending[i]));
    }
    drain();

    clear_dead_referents(Strength::phantom);
  }

  void clear_dead_referents(Strength strength) {
    for_each_dead_referent(strength, [](Ref* slot) { *slot = Ref::null; });
  }

  // Also makes each of those references pending.
  template <class Visit>
  void for_each_dead_referent(Strength strength, Visit visit) {
    for (const Ref reference : work_.discovered) {
      if (model_.strength_of(reference) == strength && !is_live(*model_.referent_slot(reference))) {
        visit(model_.referent_slot(reference));
        work_.pending.push_back(reference);
      }
    }
  }

  M& model_;
  Workspace& work_;
  Ref heap_base_;
  Range collected_;
  SoftPolicy soft_;
  Ref* stack_top_;
  bool discovering_ = true;
  MarkResult result_;
};

}  // namespace peep::gc
