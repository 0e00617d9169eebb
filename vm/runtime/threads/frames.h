// Frames on a Java stack, which grows upwards.
//
//   fp[-2]  the Method*, and in its lowest two bits whether there are notes on this frame
//   fp[-1]  the return address; the CallTail before it leads to the caller's frame
//   fp[0…]  registers, arguments first
//
// A call from C++ first pushes an entry frame, which has no method. In place of a return address it has the pc of
// the frame below, and its registers are the call's result and the distance to that frame.
//
// A continuation's frames lie directly above that of the native method which mounted it.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

class Stack;
struct Actor;

constexpr uint32_t kFrameHeaderSlots = 2;
constexpr uint32_t kEntryResult = 0, kEntryDistance = 1, kEntrySlots = 2;
constexpr uint32_t kMountSlots = 3;  // that native method's arguments

inline Method* frame_method(const Slot* fp) { return reinterpret_cast<Method*>(fp[-2].bits & ~uint64_t{3}); }
inline void set_frame_method(Slot* fp, Method* method) { fp[-2].bits = reinterpret_cast<uint64_t>(method); }
// An instrument's notes lie in the stack's own (see stack.h), or elsewhere. Every call clears the bits at no cost, so a
// noted frame is the very one that the notes were made on.
enum class Notes : uint8_t { in_stack = 1, elsewhere = 2 };
inline bool is_noted(const Slot* fp, Notes where = Notes::in_stack) { return (fp[-2].bits & uint64_t(where)) != 0; }
inline void mark_as_noted(Slot* fp, Notes where = Notes::in_stack) { fp[-2].bits |= uint64_t(where); }
inline void mark_as_unnoted(Slot* fp, Notes where) { fp[-2].bits &= ~uint64_t(where); }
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

// Visits the address of each live reference.
template <class Visit>
void for_each_root_of(const Frame& frame, Visit visit) {
  if (const Code* code = frame.code()) {
    Slot* registers = frame.fp;
    for (const uint64_t word : code->references_at(frame.pc)) {
      for (uint64_t bits = word; bits != 0; bits &= bits - 1) visit(registers[std::countr_zero(bits)].ref_address());
      registers += 64;
    }
  } else if (const Method* method = frame.method()) {
    Slot* argument = frame.fp;
    if (!method->is(acc::kStatic)) visit(argument++->ref_address());
    for (const std::string_view parameter : Parameters(method->descriptor)) {
      if (type_of(parameter) == Type::reference) visit(argument->ref_address());
      ++argument;
    }
  }
}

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
  uint16_t version;  // the number of the one that the bci is in

  static Position in(const Body& body, uint16_t bci) { return {&body.method, bci, body.version.number}; }
  // For a call that has not begun, or a native one.
  static Position at_start_of(Method& method) { return {&method, 0, method.owner->version->number}; }

  // Null if it has been freed, which a recorded position's can be.
  const ClassVersion* class_version() const { return method->owner->version_numbered(version); }
  // As ClassVersion has them, or unknown.
  int line() const;
  std::string_view source_file() const;

  auto operator<=>(const Position&) const = default;  // NOLINT(modernize-use-nullptr): a false finding
};

// The frames from `top` down to the one at `floor`, which is left out. A null floor is past the outermost.
struct FrameRange {
  Frame top;
  const Slot* floor = nullptr;
};

// A virtual thread's frames, without its carrier's, or the other way round. The actor must have a carrier.
FrameRange frames_of(const Actor& actor);

// A cursor over a stack's calls as the class files have them, innermost first: inlined methods appear, and entry
// frames do not. Good until Java code next runs on it.
class CallStack {
 public:
  struct End {};
  explicit CallStack(const Stack& stack);
  explicit CallStack(FrameRange frames);

  CallStack begin() const { return *this; }
  static End end() { return {}; }
  bool operator!=(End /*unused*/) const { return frame_.fp != nullptr; }
  Position operator*() const { return position_; }
  void operator++();

 private:
  void enter_frame();

  Frame frame_;
  const Slot* floor_;
  const Code* code_ = nullptr;
  uint16_t scope_ = 0;
  Position position_{};
};

// As a line of a Java stack trace. Does not touch the Java heap.
std::string format_position(Position position);

}  // namespace peep::vm
