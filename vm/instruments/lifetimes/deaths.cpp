#include "vm/instruments/lifetimes/deaths.h"

#include <array>

#include "vm/runtime/threads/thread.h"

namespace peep::vm::lifetimes {
namespace {

// A deep stack is looked at less often, so that the cost follows what is allocated.
constexpr uint64_t kBytesPerCall = 256;

struct DueLook {
  uint64_t thread, time;
};
// By serial number. A thread that finds another's here is due at once.
std::array<DueLook, 1024> due_looks;

DueLook& own_due_look() { return due_looks[current_actor().serial % due_looks.size()]; }

}  // namespace

void look_at_frames(uint64_t latest) {
  note_held(current_thread->current_object);
  for (Frame frame = current_thread->stack.top(); frame.fp != nullptr; frame = frame.caller()) {
    for_each_root_of(frame, [](const Ref* local) { note_held(*local); });
  }
  uint64_t calls = 0;  // and not frames, whose number depends on inlining
  for (CallStack stack(current_thread->stack); stack != CallStack::end(); ++stack) ++calls;
  next_look = std::min(latest, now + std::max(kBytesBetweenLooks, calls * kBytesPerCall));
  own_due_look() = {current_actor().serial, next_look};
}

void resume_looks() { next_look = own_due_look().thread == current_actor().serial ? own_due_look().time : 0; }

}  // namespace peep::vm::lifetimes
