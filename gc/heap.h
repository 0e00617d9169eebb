// The heap: one contiguous space in which address order is allocation order.
//
// Any call to allocate or collect may move every object, after which only slots that the model reports are valid.
// By then each earlier allocation must have its header, and each store into an object must have passed the barrier.
// A process has one heap at a time, used from one OS thread.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>

#include "gc/bump.h"
#include "gc/compactor.h"
#include "gc/marker.h"
#include "gc/model.h"
#include "gc/options.h"
#include "gc/overhead.h"
#include "gc/ref.h"
#include "gc/sizing.h"
#include "gc/space.h"
#include "gc/tuning.h"
#include "gc/verifier.h"
#include "gc/workspace.h"

namespace peep::gc {

template <Model M>
class Heap {
 public:
  // Throws std::runtime_error with a message for the user. The model is not called until the first collection.
  Heap(M& model, const HeapOptions& options)
      : model_(model),
        options_(options),
        sizing_(options),
        space_(sizing_.max_bytes(), options.stress_interval != 0),
        work_({space_.base(), space_.reserved_end()}),
        verifier_(space_, work_.starts) {
    space_.open_nursery(sizing_.open_nursery(0));
  }

  // The slow path behind try_allocate: zeroed memory for one object, or null when memory is out.
  std::byte* allocate(size_t bytes) {
    overhead_was_exceeded_ = false;
    if (bytes > max_bytes()) {
      return nullptr;
    }
    bytes = round_up(bytes, kObjectAlignment);
    if (options_.stress_interval != 0 && !is_locked() && ++stress_allocations_ % options_.stress_interval == 0) {
      collect_for_stress();
    }
    if (bytes > space_.nursery_free_bytes() && !refill_nursery(bytes)) {
      sizing_.after_out_of_memory();
      return nullptr;
    }
    return space_.allocate(bytes);
  }

  // Whether the last allocation was refused because of Tuning::overhead_percent_exit.
  [[nodiscard]] bool overhead_was_exceeded() const { return overhead_was_exceeded_; }

  // Runs even while the heap is locked.
  void collect(Collection kind) { run(kind, Cause::request); }

  [[nodiscard]] const Sizing& sizing() const { return sizing_; }

  // Takes effect at once: the open nursery gets the size that the new rules give it.
  void tune(const Tuning& tuning) {
    if (tuning.overhead_percent_exit != sizing_.tuning().overhead_percent_exit) {
      overhead_.begin_window(now_nanos(), paused_nanos());
    }
    sizing_.tune(tuning);
    space_.move_nursery_end(advance(space_.first_new(), sizing_.open_nursery(0)));
  }

  // Shrinks the heap without collecting. Returns the bytes of it that went back to the system.
  size_t trim() {
    sizing_.trim(space_.used_bytes());
    space_.move_nursery_end(std::min(space_.nursery_end(), capacity_end()));
    work_.shrink_to(Space::top());
    return space_.release_free_memory();
  }

  // bytes_allocated() - counters().bytes_total_freed == total_bytes() - free_bytes() at every instant.
  [[nodiscard]] const HeapCounters& counters() const { return counters_; }
  [[nodiscard]] uint64_t bytes_allocated() const { return counters_.bytes_total_freed + space_.used_bytes(); }
  [[nodiscard]] uint64_t objects_allocated() const { return bump.objects; }
  [[nodiscard]] size_t total_bytes() const { return sizing_.capacity(); }
  [[nodiscard]] size_t free_bytes() const { return total_bytes() - space_.used_bytes(); }
  [[nodiscard]] size_t max_bytes() const { return sizing_.max_bytes(); }

  // Objects below this reference are old.
  [[nodiscard]] Ref first_young() const { return space_.first_young(); }
  // What can be allocated before the next collection.
  [[nodiscard]] size_t nursery_free_bytes() const { return space_.nursery_free_bytes(); }

  [[nodiscard]] Boundaries boundaries() const {
    return {space_.base(),        space_.first_young(), space_.first_new(),   Space::top(),
            space_.nursery_end(), capacity_end(),       space_.reserved_end()};
  }

  // The object that covers `position`, which is below the top. Only old objects are in the table of starts, so a young
  // one takes a walk from the start of its age.
  [[nodiscard]] Ref object_covering(Ref position) const {
    Ref object = position < space_.first_new() ? space_.first_young() : space_.first_new();
    if (position < space_.first_young()) {
      object = work_.starts[card_of(address_of(position))];
    }
    for (Ref next = object; next <= position; next = advance(next, model_.size_of(next))) {
      object = next;
    }
    return object;
  }

  // Calls visit(Ref) on `from` and each younger object, oldest first, or on all of them for null. Uncollected garbage
  // is included. The visitor must not allocate on the heap.
  template <class Visit>
  void walk(Ref from, Visit visit) const {
    const Ref top = Space::top();
    for (Ref object = from == Ref::null ? space_.base() : from; object < top;
         object = advance(object, model_.size_of(object))) {
      visit(object);
    }
  }

  // Checks headers, slots, roots and cards. Throws std::runtime_error naming the first fault.
  void verify() const { Verifier(space_, work_.starts).check(model_, space_.base()); }

 private:
  using Clock = std::chrono::steady_clock;

  static uint64_t now_nanos() { return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count(); }
  [[nodiscard]] uint64_t paused_nanos() const { return counters_.full_nanos + counters_.partial_nanos; }
  [[nodiscard]] bool is_locked() const { return sizing_.tuning().lock_count != 0; }
  [[nodiscard]] Ref capacity_end() const { return advance(space_.base(), total_bytes()); }

  // Opens a nursery that holds `bytes`. False when memory is out.
  bool refill_nursery(size_t bytes) {
    if (is_locked() && bytes <= max_bytes() - space_.used_bytes()) {
      space_.open_nursery(sizing_.extend_nursery(space_.used_bytes(), bytes));
      return true;
    }
    if (!make_room(bytes)) {
      return false;
    }
    const uint32_t limit = sizing_.tuning().overhead_percent_exit;
    overhead_was_exceeded_ = limit != 0 && overhead_.exceeds(limit, now_nanos(), paused_nanos());
    if (overhead_was_exceeded_) {
      return false;
    }
    space_.open_nursery(sizing_.open_nursery(bytes));
    return true;
  }

  // Tries ever more costly collections until `bytes` fit below the maximum.
  bool make_room(size_t bytes) {
    if (!sizing_.full_is_due()) {
      run(Collection::partial, Cause::allocation);
      if (bytes <= sizing_.allowed_room()) {
        return true;
      }
    }
    const auto succeeded = [&] { return bytes <= sizing_.room() && !sizing_.is_thrashing(); };
    run(Collection::full, Cause::allocation);
    if (!succeeded() && kept_soft_referents_) {
      run(Collection::full, Cause::last_resort);
    }
    return succeeded();
  }

  void collect_for_stress() {
    const uint64_t number = stress_allocations_ / options_.stress_interval;
    const bool full = options_.stress_full_interval != 0 && number % options_.stress_full_interval == 0;
    run(full ? Collection::full : Collection::partial, Cause::stress);
  }

  [[gnu::noinline]] void run(Collection kind, Cause cause) {
    if (options_.verify) {
      // Afterwards, a missing barrier would show only as the damage that it did.
      verifier_.check(model_, space_.base());
    }
    const Clock::time_point start = Clock::now();
    model_.before_collection(kind);

    const Range collected{kind == Collection::full ? space_.base() : space_.first_young(), Space::top()};
    const size_t capacity_before = total_bytes();
    if (kind == Collection::full) {
      collect_all(collected, cause);
    } else {
      collect_young(collected, cause);
    }
    counters_.bytes_last_freed = bytes_between(Space::top(), collected.end);
    counters_.bytes_total_freed += counters_.bytes_last_freed;
    space_.open_nursery(sizing_.open_nursery(0));

    // Marking finds them in an order that depends on where the VM's own structures lie, which differs from run to run.
    std::ranges::sort(work_.pending);
    for (const Ref reference : work_.pending) {
      model_.enqueue(reference);
    }
    work_.reset(collected);
    if (total_bytes() < capacity_before) {
      space_.shrink_to(total_bytes());
      work_.shrink_to(capacity_end());
    }

    count_pause(kind, Clock::now() - start);
    model_.after_collection(kind, space_.first_young());
    if (options_.verify) {
      verifier_.check(model_, collected.begin);
    }
  }

  template <Collection kKind>
  MarkResult mark(Range collected, Cause cause) {
    const SoftPolicy soft{.clear_all = cause == Cause::last_resort, .free_bytes = sizing_.room()};
    return Marker<M, kKind>(model_, work_, space_.base(), collected, soft).run();
  }

  void collect_young(Range young, Cause cause) {
    const MarkResult marked = mark<Collection::partial>(young, cause);
    Compactor<M> compactor(model_, work_, young);
    const Fates fates = compactor.fates();
    model_.before_moving(fates);
    const Ref aged_end = space_.first_new();
    const bool promote_all = cause == Cause::allocation &&
                             sizing_.promote_early(bytes_between(young.begin, aged_end),
                                                   bytes_between(young.begin, fates.boundary_destination(aged_end)));
    space_.finish_collection(compactor.compact_young(promote_all ? young.end : aged_end), compactor.new_top());
    sizing_.after_partial(cause, space_.used_bytes(),
                          {.survivor_bytes = bytes_between(young.begin, Space::top()),
                           .roots = model_.weigh_roots(marked.roots),
                           .dirty_cards = marked.dirty_cards});
  }

  void collect_all(Range all, Cause cause) {
    const uint64_t allocated = bytes_allocated();
    kept_soft_referents_ = mark<Collection::full>(all, cause).kept_soft_referents;
    work_.trim_mark_stack();
    Compactor<M> compactor(model_, work_, all);
    model_.before_moving(compactor.fates());
    space_.finish_collection(compactor.compact_all(space_.first_young()), compactor.new_top());
    sizing_.after_full(cause, space_.used_bytes(), allocated);
  }

  void count_pause(Collection kind, std::chrono::nanoseconds pause) {
    const auto nanos = static_cast<uint64_t>(pause.count());
    counters_.last_nanos = nanos;
    if (kind == Collection::full) {
      ++counters_.full_count;
      counters_.full_nanos += nanos;
      counters_.max_full_nanos = std::max(counters_.max_full_nanos, nanos);
    } else {
      ++counters_.partial_count;
      counters_.partial_nanos += nanos;
      counters_.max_partial_nanos = std::max(counters_.max_partial_nanos, nanos);
    }
  }

  M& model_;
  HeapOptions options_;
  Sizing sizing_;
  Space space_;
  Workspace work_;
  Verifier verifier_;
  HeapCounters counters_;
  OverheadMeter overhead_;
  uint64_t stress_allocations_ = 0;
  bool overhead_was_exceeded_ = false;
  bool kept_soft_referents_ = false;  // By the last full collection.
};

}  // namespace peep::gc
