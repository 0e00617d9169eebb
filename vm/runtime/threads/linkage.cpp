#include "vm/runtime/threads/linkage.h"

#include "vm/runtime/events.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {

void begin_linkage() {
  events::linkage_changing();
  Stack& stack = current_thread->stack;
  stack.linkage_frames.push_back(stack.top_index());
  events::linkage_changed();
}

void end_linkage() {
  events::linkage_changing();
  assert(!current_thread->stack.linkage_frames.empty());
  current_thread->stack.linkage_frames.pop_back();
  events::linkage_changed();
}

}  // namespace peep::vm
