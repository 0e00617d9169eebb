// java.lang.StackWalker. Of a live frame, Peep gives the monitors alone: that is what -Djdk.tracePinnedThreads needs.
#include "vm/jdk/common/threads/held_monitors.h"
#include "vm/jdk/since21/continuations.h"
#include "vm/jdk/until21/stack_frames.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

const KnownField<Object*> live_frame_monitors{"java/lang/LiveStackFrameInfo", "monitors"};
const KnownClass pin_printer_class{"java/lang/PinnedThreadPrinter"};

// The walk's own frames have grown since it began, so depths are counted from the outermost.
void add_monitors(const Handle& frame, int32_t calls_beneath) {
  const auto held_there = [&] {
    int32_t depth = -1 - calls_beneath;
    for ([[maybe_unused]] const Position position : CallStack(frames_of(current_actor()))) ++depth;
    std::vector<HeldMonitor> held = held_monitors({&current_actor()}).front();
    std::erase_if(held, [&](const HeldMonitor& monitor) { return monitor.depth != depth; });
    return held;
  };
  Array* monitors = new_array_of(*object_class, static_cast<int32_t>(held_there().size()));
  int32_t index = 0;
  for (const HeldMonitor& monitor : held_there()) monitors->put(index++, monitor.object);
  frame.set(live_frame_monitors, monitors);
}

bool is_for_pin_printer() {
  for (const Position position : CallStack(frames_of(current_actor()))) {
    if (pin_printer_class.is(*position.method->owner)) return true;
  }
  return false;
}

Object* walk_stack(const Handle& walker, int64_t mode, int32_t skip, Object* scope, Object* continuation, int32_t count,
                   int32_t start, const Handle& frames) {
  StackWalk walk;
  if ((mode & StackWalk::kLiveFrames) != 0) {
    if (!is_for_pin_printer()) refuse_live_frames();
    walk.complete_frame = add_monitors;
  }
  follow_continuation(walk, scope, continuation);
  walk.skip(skip);
  return walk.run(walker, skip, count, start, until21::fill_batch(walk, mode, count, start, frames));
}

constexpr BuiltinMethod kWalkerMethods[] = {
    builtin<walk_stack>("callStackWalk",
                        "(JILjdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;II[Ljava/lang/Object;)"
                        "Ljava/lang/Object;"),
};
const BuiltinClass walker_builtins(kAbstractWalker, kWalkerMethods);

}  // namespace
}  // namespace peep::vm
