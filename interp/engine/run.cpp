// The loop around the handlers: it starts them, unwinds exceptions, and notices the end of a time slice.
#include <algorithm>

#include "interp/engine/stale_code.h"
#include "interp/instructions/layouts.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/host.h"
#include "vm/runtime/threads/async_exceptions.h"
#include "vm/runtime/threads/continuation.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/linkage.h"
#include "vm/runtime/threads/thread.h"
#include "vm/runtime/threads/time_slice.h"

namespace peep::vm {
namespace {

// If the class cannot be resolved, that error takes the place of the exception.
bool catches_pending(ClassVersion& from, unsigned class_index) {
  Thread& thread = *current_thread;
  const Class* wanted = try_resolve_class(from, class_index);
  if (wanted == nullptr) {
    const Handle exception(take_exception());
    if (!attempt([&] { wanted = &resolve_class(from, class_index); })) return false;
    thread.exception = gc::ref_of(exception.get());
  }
  return is_instance(object_at(thread.exception), *wanted);
}

// Moves the thread to the handler for its pending exception, or else to its innermost entry frame.
void unwind(Thread& thread) {
  while (frame_method(thread.stack.fp) != nullptr) {
    if (Code* code = thread.stack.top().code()) {
      const uint64_t offset = code->offset_of(thread.stack.pc);
      events::frame_interrupted(thread.stack.top());
      // A class loader may look at the stack.
      thread.stack.pc = with_inlined_calls_ended(thread.stack.pc);
      for (const Code::Catch& range : code->catches) {
        if (offset < range.start || offset >= range.end) continue;
        if (range.catch_class != 0 && !catches_pending(code->scopes[0].body->version, range.catch_class)) continue;
        thread.stack.fp[code->exception_register] = Slot::of(take_exception());
        thread.stack.pc = as_only_arrived(code->at(range.target));
        events::caught(*code, range);
        return;
      }
    }
    if (thread.stack.is_in_linkage_frame()) end_linkage();
    if (thread.is_in_mount_frame()) end_continuation();
    const Frame caller = thread.stack.top().caller();
    thread.stack.fp = caller.fp;
    thread.stack.pc = static_cast<Instruction*>(const_cast<void*>(caller.pc));
  }
}

// Around a lock's two ends, and at the start of a handler, no handler might release the lock.
bool can_throw_here(const Thread& thread) {
  const Code* code = thread.stack.top().code();
  if (code == nullptr || thread.exception != Ref::null) return true;
  const Opcode operation = code->site_at(thread.stack.pc).operation;
  return operation != Opcode::monitorenter && operation != Opcode::monitorexit && operation != pseudo::kOwnMirror &&
         std::ranges::count(code->catches, code->offset_of(without_arrival_mark(thread.stack.pc)),
                            &Code::Catch::target) == 0;
}

[[gnu::cold]] void throw_if_due(const Thread& thread) {
  if (host::has_mapping_fault) host::settle_mapping_fault();
  if (!has_async_exception(thread) || thread.state != Thread::State::runnable || thread.is_queued) return;
  if (can_throw_here(thread)) return throw_async_exception();
  end_slice_at_next_call();  // to try again then
}

// An instruction that is tried again expects its `b` as the last result, if it expects any. In others, that may be no
// register at all.
void resume(const Stack& stack) {
  const bool is_in_stack = stack.pc->b < allowance.stack_limit - stack.fp;
  stack.pc->run(stack.pc, stack.fp, {allowance.branches, is_in_stack ? stack.fp[stack.pc->b].bits : 0});
}

}  // namespace

bool engine::run() {
  Thread& thread = *current_thread;
  for (;;) {
    if (any_async_exceptions || host::has_mapping_fault) throw_if_due(thread);
    if (thread.exception != Ref::null) unwind(thread);
    if (frame_method(thread.stack.fp) == nullptr) return true;
    if (allowance.is_spent() && !renew_allowance()) return false;
    if (may_run_stale_code) leave_stale_code();
    thread.stack.pc = without_arrival_mark(thread.stack.pc);
    static_cast<void>(attempt([&] { resume(thread.stack); }));
  }
}

}  // namespace peep::vm
