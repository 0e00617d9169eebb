#include "vm/runtime/threads/java_stack.h"

#include <algorithm>

#include "vm/instruments/profiles/places.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/runtime/counters.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/process/native_memory.h"

namespace peep::vm {
namespace {

constexpr size_t kFirstStackSlots = 160;
// Enough to handle an OutOfMemoryError with, so up to here a stack may grow into the VM's reserve.
constexpr size_t kAssuredStackSlots = 32 * kFirstStackSlots;
// HotSpot's compiled frames are smaller than any interpreter's, and programs count on the depth that they give.
constexpr size_t kSlotsPerLimitWord = 2;
constexpr size_t kSmallestLimitBytes = 128 * gc::kKiB;
constexpr size_t kLargestLimitBytes = 1024 * gc::kMiB;

void replace_stack(Thread& thread, size_t slots) {
  const auto enlarged = [&](const std::unique_ptr<Slot[]>& old) {
    auto copy = std::make_unique<Slot[]>(slots);
    std::copy_n(old.get(), thread.stack_slots, copy.get());
    return copy;
  };
  std::unique_ptr<Slot[]> stack, notes;
  const auto allocate = [&] {
    stack = enlarged(thread.stack);
    if (thread.frame_notes || profiling.bytecodes) notes = enlarged(thread.frame_notes);
  };
  if (slots <= kAssuredStackSlots) {
    allocate();
  } else if (!try_allocating(allocate)) {
    raise_out_of_native_memory("a thread's stack");
  }
  thread.frame_notes = std::move(notes);
  if (thread.fp != nullptr) thread.fp = stack.get() + (thread.fp - thread.stack.get());
  thread.stack = std::move(stack);
  thread.stack_slots = slots;
  if (&thread == current_thread) adopt_stack(thread);
  ++counters.stacks_allocated;
  counters.max_stack_slots = std::max(counters.max_stack_slots, static_cast<int64_t>(slots));
}

size_t frame_index(const Thread& thread) { return thread.fp != nullptr ? thread.fp - thread.stack.get() : 0; }

}  // namespace

void adopt_stack(const Thread& thread) {
  allowance.stack_limit = thread.stack.get() + thread.stack_slots;
  allowance.notes_distance =
      reinterpret_cast<intptr_t>(thread.frame_notes.get()) - reinterpret_cast<intptr_t>(thread.stack.get());
}

void create_stack(Thread& thread, size_t limit_bytes) {
  thread.max_stack_slots =
      std::clamp(limit_bytes, kSmallestLimitBytes, kLargestLimitBytes) / sizeof(Slot) * kSlotsPerLimitWord;
  replace_stack(thread, kFirstStackSlots);
}

size_t asked_stack_bytes(const Thread& thread) { return thread.max_stack_slots / kSlotsPerLimitWord * sizeof(Slot); }

void reserve_stack(Thread& thread, size_t slots) {
  const size_t needed = frame_index(thread) + slots;
  if (needed <= thread.stack_slots) return;
  size_t size = thread.stack_slots;
  while (size < needed && size < thread.max_stack_slots) size *= 2;
  if (size < needed) raise_stack_overflow();
  replace_stack(thread, size);
}

size_t push_call(Thread& thread, Method& method, std::span<const Slot> arguments) {
  const size_t distance = (thread.fp != nullptr ? Frame{thread.fp, thread.pc}.slots() : 0) + kFrameHeaderSlots;
  reserve_stack(thread, distance + kEntrySlots + kFrameHeaderSlots + method.frame_slots);
  const size_t entry_index = frame_index(thread) + distance;

  Slot* entry = &thread.stack[entry_index];
  set_frame_method(entry, nullptr);
  frame_return_address(entry) = thread.pc;
  entry[kEntryResult] = {};
  if (thread.frame_notes) notes_of(thread, entry) = {};
  entry[kEntryDistance] = {distance};

  thread.fp = entry + kEntrySlots + kFrameHeaderSlots;
  thread.pc = method.entry;
  set_frame_method(thread.fp, &method);
  frame_return_address(thread.fp) = engine::entry_return_address();
  std::ranges::copy(arguments, thread.fp);
  return entry_index;
}

Slot pop_call(Thread& thread, size_t entry_index) {
  Slot* entry = &thread.stack[entry_index];
  thread.pc = frame_return_address(entry);
  thread.fp = Frame{entry, nullptr}.caller().fp;
  return entry[kEntryResult];
}

}  // namespace peep::vm
