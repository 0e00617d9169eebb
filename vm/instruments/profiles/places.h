// Where an event is charged: a stack of methods in focus, a line of the innermost, and what that line had called.
//
// Callers' lines are left out, or a method that calls itself twice would have as many stacks as calls. A frame's place
// is worked out when an event first needs it and is kept in the frame's notes, so an event costs the same at any depth.
#pragma once

#include <cstdint>

#include "vm/instruments/profiles/lines.h"
#include "vm/instruments/profiles/methods.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/linkage.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {

using StackId = int32_t;
constexpr StackId kNoStack = -1;
constexpr uint32_t kMaxStackDepth = 256;
constexpr uint32_t kMaxStacks = 1'000'000;

struct StackNode {
  StackId parent;
  MethodId method;
  bool operator==(const StackNode&) const = default;
};
StackNode stack_node(StackId stack);
uint32_t stack_depth(StackId stack);
// Whether some stack has had frames left out.
bool are_stacks_truncated();

struct Place {
  // Code in focus that linkage calls, such as a static initialiser, is the program's again. An agent's is not.
  enum class Work : uint32_t { program, linkage, agent };

  StackId stack = kNoStack;
  LineId line = -1;
  MethodId via = kNoMethod;  // the outermost method out of focus above the stack
  Work work = Work::program;
  bool operator==(const Place&) const = default;

  bool is_linkage() const { return work != Work::program; }

  // The start of a method that is called from here.
  Place entering(MethodId callee) const;
  // A line of the method that this is the start of.
  Place at_line(LineId number) const;
  MethodId charged_method() const { return stack != kNoStack ? stack_node(stack).method : kNoMethod; }
};

using PlaceId = uint32_t;
PlaceId place_id(const Place& place);
const Place& place_of(PlaceId id);

// They lie in the stack's notes just where the frame's header lies in the stack, and are good if it is_noted.
struct FrameNotes {
  PlaceId place;  // of the method's start
  // The rest is the bytecodes profile's.
  uint32_t shares_with;
  uint64_t* counts;
};
static_assert(sizeof(FrameNotes) == kFrameHeaderSlots * sizeof(Slot));

inline FrameNotes& notes_at(Slot* shadow_fp) { return *reinterpret_cast<FrameNotes*>(shadow_fp - kFrameHeaderSlots); }
inline FrameNotes& notes_of(const Thread& thread, const Slot* fp) { return notes_at(thread.stack.notes_of(fp)); }

PlaceId note_frames(Thread& thread);

// The start of the thread's innermost frame.
inline PlaceId innermost_frame_place(Thread& thread) {
  return thread.stack.fp != nullptr && is_noted(thread.stack.fp) ? notes_of(thread, thread.stack.fp).place
                                                                 : note_frames(thread);
}

// Where the running thread stands.
PlaceId current_place();
// The same with only so many of the innermost methods in focus, and no regard to linkage. It makes no notes, which
// would cost a run with no profile memory on every stack.
PlaceId nearby_place(size_t most_methods);

// After the focus has changed.
void review_places();

}  // namespace peep::vm
