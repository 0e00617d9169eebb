#include "vm/instruments/explore/virtual_threads.h"

#include <unordered_map>
#include <utility>

#include "vm/instruments/explore/ending.h"
#include "vm/instruments/explore/run.h"
#include "vm/instruments/explore/story.h"
#include "vm/runtime/events.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm::explore {
namespace {

// Of a Runner's, by the serial of each actor that is not acting now.
struct Belongings {
  uint32_t context = 0;
  std::vector<uintptr_t> locks;
};
std::unordered_map<uint64_t, Belongings> set_aside;

void change_actor(Actor& next) {
  if (run->phase == Run::Phase::booting || run->phase == Run::Phase::over) return;
  Runner& self = *run->running;
  Thread& thread = *self.thread;
  const bool is_ending = thread.actor->is_virtual && thread.is_in_mount_frame();
  if (is_ending) {
    note_handler_done();
    if (run->is_told()) tell_virtual_end();
  } else {
    set_aside[thread.actor->serial] = {self.context, std::move(self.locks)};
  }
  Belongings own;
  if (auto found = set_aside.extract(next.serial)) own = std::move(found.mapped());
  self.context = own.context;
  self.locks = std::move(own.locks);

  if (!next.is_virtual || next.serial == run->last_program_thread) return;
  if (run->is_told()) tell_mount();
  ++run->outcome.switches;
  run->last_program_thread = next.serial;
}

}  // namespace

void follow_virtual_threads() {
  events::actor_changing.listen(change_actor);
  events::unmounted.listen([](Continuation& continuation) {
    if (continuation.is_virtual && run->is_told()) tell_unmount(continuation);
    if (continuation.is_virtual) fail_if_in_cycle(continuation);
  });
}

}  // namespace peep::vm::explore
