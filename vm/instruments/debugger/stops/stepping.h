// When a step is done. Forwards, these are the rules of the JDK's own agent.
#pragma once

#include <optional>

#include "vm/instruments/debugger/stops/occurrence.h"
#include "vm/instruments/debugger/stops/requests.h"
#include "vm/runtime/threads/actor.h"

namespace peep::vm::debugger {

// Null has no frames.
StepOrigin origin_of(const Actor* actor);

// Follows the step requests, and returns whether one of the running thread's is done here.
bool completes_step(const Occurrence& occurrence);
// For when their origins have changed.
void restart_steps();

// A step back ends where the last step forward would have. So a scan takes such steps, from wherever it begins.
class StepsBehind {
 public:
  enum class Verdict : uint8_t { no, unsure, stop };
  // The first place that it sees may be in the middle of a line, and is `unsure`.
  Verdict judge(const Occurrence& occurrence);

 private:
  std::optional<Place> last_stop_;
};

}  // namespace peep::vm::debugger
