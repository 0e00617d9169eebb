#include "vm/runtime/threads/stack.h"

#include <algorithm>
#include <cassert>

#include "vm/runtime/engine.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/threads/time_slice.h"

namespace peep::vm {
namespace {

constexpr size_t kFirstStackSlots = 160;
// Enough to handle an OutOfMemoryError with, so up to here a stack may grow into the VM's reserve.
constexpr size_t kAssuredStackSlots = 32 * kFirstStackSlots;
// HotSpot's compiled frames are smaller than any interpreter's, and programs count on the depth that they give.
constexpr size_t kSlotsPerLimitWord = 2;
constexpr size_t kSmallestLimitBytes = 128 * gc::kKiB;
constexpr size_t kLargestLimitBytes = 1024 * gc::kMiB;

}  // namespace

Stack::Stack(size_t limit_bytes)
    : max_capacity_(std::clamp(limit_bytes, kSmallestLimitBytes, kLargestLimitBytes) / sizeof(Slot) *
                    kSlotsPerLimitWord) {
  move_to(kFirstStackSlots);
}

Stack::Stack(Exactly size)
    : slots_(std::make_unique<Slot[]>(size.capacity)),
      notes_(size.has_notes ? std::make_unique<Slot[]>(size.capacity) : nullptr),
      capacity_(size.capacity),
      max_capacity_(size.capacity) {}

size_t Stack::limit_bytes() const { return max_capacity_ / kSlotsPerLimitWord * sizeof(Slot); }

void Stack::move_to(size_t capacity, Shortage shortage) {
  const auto enlarged = [&](const std::unique_ptr<Slot[]>& old) {
    auto copy = std::make_unique<Slot[]>(capacity);
    if (old) std::copy_n(old.get(), capacity_, copy.get());
    return copy;
  };
  std::unique_ptr<Slot[]> slots, notes;
  const auto allocate = [&] {
    slots = enlarged(slots_);
    if (notes_ || all_have_notes) notes = enlarged(notes_);
  };
  if (capacity <= kAssuredStackSlots || shortage == Shortage::spends_reserve) {
    allocate();
  } else if (!try_allocating(allocate)) {
    raise_out_of_native_memory("a thread's stack");
  }
  if (fp != nullptr) fp = slots.get() + top_index();
  slots_ = std::move(slots);
  notes_ = std::move(notes);
  capacity_ = capacity;
  if (mounted_ == this) mount();
  ++counters.stacks_allocated;
  counters.max_stack_slots = std::max(counters.max_stack_slots, static_cast<int64_t>(capacity));
}

void Stack::mount() {
  mounted_ = this;
  allowance.stack_limit = slots_.get() + capacity_;
  allowance.notes_distance = reinterpret_cast<intptr_t>(notes_.get()) - reinterpret_cast<intptr_t>(slots_.get());
}

void Stack::add_notes() {
  if (notes_) return;
  notes_ = std::make_unique<Slot[]>(capacity_);
  if (mounted_ == this) mount();
}

void Stack::clear_notes_of(const Slot* frame) {
  if (notes_) std::fill_n(notes_of(frame) - kFrameHeaderSlots, kFrameHeaderSlots, Slot{});
}

// As far as the limit allows.
size_t Stack::capacity_for(size_t needed) const {
  size_t capacity = capacity_;
  while (capacity < needed && capacity < max_capacity_) capacity *= 2;
  return capacity;
}

void Stack::reserve(size_t slots) {
  const size_t needed = top_index() + slots;
  if (needed <= capacity_) return;
  const size_t capacity = capacity_for(needed);
  if (capacity < needed) raise_stack_overflow();
  move_to(capacity);
}

void Stack::reserve_regardless(size_t slots) {
  const size_t needed = top_index() + slots;
  if (needed > capacity_) move_to(std::max(needed, capacity_for(needed)), Shortage::spends_reserve);
}

size_t Stack::push_call(Method& method, std::span<const Slot> arguments) {
  const NoAllocation no_allocation;
  assert(arguments.size() == method.argument_count);
  const size_t distance = (fp != nullptr ? top().slots() : 0) + kFrameHeaderSlots;
  reserve(distance + kEntrySlots + kFrameHeaderSlots + method.frame_slots);
  const size_t entry_index = top_index() + distance;

  ++entry_frames_;
  Slot* entry = &slots_[entry_index];
  set_frame_method(entry, nullptr);
  frame_return_address(entry) = pc;
  entry[kEntryResult] = {};
  entry[kEntryDistance] = {distance};
  clear_notes_of(entry);

  fp = entry + kEntrySlots + kFrameHeaderSlots;
  pc = as_only_arrived(method.entry);
  set_frame_method(fp, &method);
  frame_return_address(fp) = engine::entry_return_address();
  std::ranges::copy(arguments, fp);
  return entry_index;
}

Slot Stack::pop_call(size_t entry_index) {
  Slot* entry = &slots_[entry_index];
  assert(frame_method(entry) == nullptr && entry <= fp);
  --entry_frames_;
  pc = frame_return_address(entry);
  fp = Frame{entry, nullptr}.caller().fp;
  return entry[kEntryResult];
}

// The native method's frame is copied too, and made the entry frame at which a walk ends.
Stack Stack::take_above(size_t native_index) {
  const size_t first = native_index - kFrameHeaderSlots;
  Stack taken({top_index() + top().slots() - first, notes_ != nullptr});
  std::copy_n(&slots_[first], taken.capacity_, taken.slots_.get());
  std::fill_n(taken.slots_.get(), kFrameHeaderSlots + kMountSlots, Slot{});
  if (notes_) {
    const size_t own = kFrameHeaderSlots + kMountSlots;
    std::copy_n(&notes_[first + own], taken.capacity_ - own, &taken.notes_[own]);
  }
  taken.fp = &taken.slots_[0] + (top_index() - first);
  taken.pc = pc;

  const auto jobs = std::ranges::upper_bound(linkage_frames, native_index);
  for (auto job = jobs; job != linkage_frames.end(); ++job) taken.linkage_frames.push_back(*job - first);
  linkage_frames.erase(jobs, linkage_frames.end());
  return taken;
}

Stack Stack::copy() const {
  Stack twin({capacity_, notes_ != nullptr});
  std::copy_n(slots_.get(), capacity_, twin.slots_.get());
  if (notes_) std::copy_n(notes_.get(), capacity_, twin.notes_.get());
  twin.fp = twin.frame_at(top_index());
  twin.pc = pc;
  twin.linkage_frames = linkage_frames;
  return twin;
}

void Stack::put_on_top(const Stack& taken) {
  const size_t first = top_index() - kFrameHeaderSlots, own = kFrameHeaderSlots + kMountSlots;
  assert(top().slots() == kMountSlots);
  reserve_regardless(taken.capacity_ - kFrameHeaderSlots);
  std::copy_n(&taken.slots_[own], taken.capacity_ - own, &slots_[first + own]);
  if (taken.notes_) {
    add_notes();
    std::copy_n(&taken.notes_[own], taken.capacity_ - own, &notes_[first + own]);
  }
  fp = &slots_[0] + first + taken.top_index();
  pc = taken.pc;
  for (const uint32_t job : taken.linkage_frames) linkage_frames.push_back(first + job);
}

std::string format_stack(const Stack& stack) { return format_calls(CallStack(stack)); }

std::string format_calls(CallStack calls) {
  const NoAllocation no_allocation;
  constexpr int kMaxLines = 1024;
  std::string text;
  int lines = 0;
  for (const Position position : calls) {
    if (++lines > kMaxLines) return text + "\t...\n";
    text += format_position(position);
  }
  return text;
}

}  // namespace peep::vm
