// Frames on a Java stack, which grows upwards.
//
//   fp[-2]  the Method*, and in its lowest bit whether there are notes on this frame (see stack.h)
//   fp[-1]  the return address; the CallTail before it leads to the caller's frame
//   fp[0…]  registers, arguments first
//
// A call from C++ first pushes an entry frame, which has no method. In place of a return address it has the pc of
// the frame below, and its registers are the call's result and the distance to that frame.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

class Stack;

constexpr uint32_t kFrameHeaderSlots = 2;
constexpr uint32_t kEntryResult = 0, kEntryDistance = 1, kEntrySlots = 2;

inline Method* frame_method(const Slot* fp) { return reinterpret_cast<Method*>(fp[-2].bits & ~uint64_t{1}); }
inline void set_frame_method(Slot* fp, Method* method) { fp[-2].bits = reinterpret_cast<uint64_t>(method); }
// Every call clears the bit at no cost, so a noted frame is the very one that the notes were made on.
inline bool is_noted(const Slot* fp) { return (fp[-2].bits & 1) != 0; }
inline void mark_as_noted(Slot* fp) { fp[-2].bits |= 1; }
inline Instruction*& frame_return_address(Slot* fp) { return *reinterpret_cast<Instruction**>(fp - 1); }

inline Slot* advance_bytes(Slot* fp, ptrdiff_t bytes) {
  return reinterpret_cast<Slot*>(reinterpret_cast<std::byte*>(fp) + bytes);
}

// A cursor over real frames, good until Java code next runs on their stack.
struct Frame {
  Slot* fp;        // null past the outermost frame
  const void* pc;  // within the instruction that the frame is executing

  Method* method() const { return frame_method(fp); }
  // Null in an entry frame, a native method, or a method that is about to be translated.
  Code* code() const;
  // Where it stands in that code, and so in which of the inlined calls.
  Code::Site site(const Code& running) const;
  uint32_t slots() const;
  Frame caller() const;
};

// An exception ends a frame's inlined calls before the frame looks for a handler. Meanwhile its pc is marked: it has
// the same site and references, but stands at the outermost call. Nothing may be run from such a pc.
constexpr uintptr_t kInlinedCallsEnded = 1;
inline Instruction* with_inlined_calls_ended(Instruction* pc) {
  return reinterpret_cast<Instruction*>(reinterpret_cast<uintptr_t>(pc) | kInlinedCallsEnded);
}

// A place in the class file's program.
struct Position {
  Method* method;
  uint16_t bci;
};

// A cursor over a stack's calls as the class files have them, innermost first: inlined methods appear, and entry
// frames do not. Good until Java code next runs on it.
class CallStack {
 public:
  struct End {};
  explicit CallStack(const Stack& stack);

  CallStack begin() const { return *this; }
  static End end() { return {}; }
  bool operator!=(End /*unused*/) const { return frame_.fp != nullptr; }
  Position operator*() const { return position_; }
  void operator++();

 private:
  void enter_frame();

  Frame frame_;
  const Code* code_ = nullptr;
  uint16_t scope_ = 0;
  Position position_{};
};

// As a line of a Java stack trace. Does not touch the Java heap.
std::string format_position(Position position);

}  // namespace peep::vm
