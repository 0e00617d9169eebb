#pragma once

#include <memory>
#include <span>
#include <vector>

#include "vm/runtime/threads/frames.h"

namespace peep::vm {

// Java frames, apart from whoever runs them. A stack starts small, and is copied to twice the room when it is full.
// Frames hold no pointer into it, so only `fp` needs mending then.
class Stack {
 public:
  // The limit is in -Xss's terms.
  explicit Stack(size_t limit_bytes);
  size_t limit_bytes() const;

  // The innermost frame, whenever the interpreter is not running it.
  Instruction* pc = nullptr;
  Slot* fp = nullptr;
  Frame top() const { return {fp, pc}; }

  // A frame's index stays the same when the stack moves.
  size_t index_of(const Slot* frame) const { return frame - slots_.get(); }
  Slot* frame_at(size_t index) const { return slots_.get() + index; }
  size_t top_index() const { return fp != nullptr ? index_of(fp) : 0; }
  const Slot* end() const { return slots_.get() + capacity_; }
  // In slots.
  size_t capacity() const { return capacity_; }

  // Makes this the stack that the interpreter runs on.
  void mount();

  // Makes room for so many slots from `fp`, or raises StackOverflowError or OutOfMemoryError.
  void reserve(size_t slots);
  // The same for frames that have had room once. Nobody could catch an overflow on their behalf, so it may pass the
  // limit.
  void reserve_regardless(size_t slots);

  // Pushes an entry frame and, above it, a frame about to run the method. Returns the entry frame's index.
  size_t push_call(Method& method, std::span<const Slot> arguments);
  // Drops that entry frame and all above it, and returns the call's result.
  Slot pop_call(size_t entry_index);

  uint32_t entry_frames() const { return entry_frames_; }

  // Moves the frames above a native method's to a stack of their own, which they fill, and which is only to be read.
  // None may be an entry frame. `fp` and `pc` are left for the caller to set.
  Stack take_above(size_t native_index);
  // Of such frames.
  Stack copy() const;
  // Puts such frames above the innermost, which is that method's again. It never overflows.
  void put_on_top(const Stack& taken);

  // For each job of linkage.h that is under way, the index of the frame that it is for.
  std::vector<uint32_t> linkage_frames;
  bool is_in_linkage_frame() const { return !linkage_frames.empty() && slots_.get() + linkage_frames.back() == fp; }

  // A stack can have a second one of the same shape, which moves with it, for notes on its frames. Those of an entry
  // frame, and of one that starts a continuation, start out as zeros. Any other frame's are good if it is_noted.
  static inline bool all_have_notes = false;
  void add_notes();
  // Where the frame's pointer would be in there.
  Slot* notes_of(const Slot* frame) const { return notes_.get() + index_of(frame); }
  void clear_notes_of(const Slot* frame);

 private:
  friend class PackedStack;

  struct Exactly {
    size_t capacity;
    bool has_notes;
  };
  explicit Stack(Exactly size);

  enum class Shortage : uint8_t { raises, spends_reserve };
  void move_to(size_t capacity, Shortage shortage = Shortage::raises);
  size_t capacity_for(size_t needed) const;

  static inline const Stack* mounted_ = nullptr;
  std::unique_ptr<Slot[]> slots_, notes_;
  size_t capacity_ = 0;
  size_t max_capacity_;
  uint32_t entry_frames_ = 0;
};

// A line per call, as in a Java stack trace. Does not touch the Java heap.
std::string format_stack(const Stack& stack);
std::string format_calls(CallStack calls);

}  // namespace peep::vm
