#include "vm/instruments/debugger/state/calls.h"

#include "vm/runtime/threads/continuation.h"

namespace peep::vm::debugger {

Calls::Calls(const Actor* actor) {
  if (actor == nullptr) return;
  if (actor->carrier == nullptr) copy_.emplace(static_cast<const Continuation*>(actor)->unpacked_frames());
  for_each_call(copy_ ? FrameRange{copy_->top()} : frames_of(*actor), [&](const Call& call) { list.push_back(call); });
  if (probed_bci && actor == &current_actor()) list.front().position.bci = *probed_bci;
}

}  // namespace peep::vm::debugger
