// The loop around the handlers: it starts them, unwinds exceptions, and notices the end of a time slice.
#include <algorithm>

#include "interp/instruction.h"
#include "vm/host/io/mapping_faults.h"
#include "vm/instruments/profiles/bytecodes.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/instruments/profiles/throws.h"
#include "vm/instruments/profiles/time.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/threads/async_exceptions.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/linkage.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

// If the class cannot be resolved, that error takes the place of the exception.
bool catches_pending(Class& from, unsigned class_index) {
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
  while (Method* method = frame_method(thread.fp)) {
    if (Code* code = Frame{thread.fp, thread.pc}.code()) {
      const uint64_t offset = code->offset_of(thread.pc);
      if (code->plan != nullptr) note_abandoned(thread, {thread.fp, thread.pc});
      for (const Code::Catch& range : code->catches) {
        if (offset < range.start || offset >= range.end) continue;
        if (range.catch_class != 0 && !catches_pending(*method->owner, range.catch_class)) continue;
        thread.fp[code->exception_register] = Slot::of(take_exception());
        thread.pc = code->at(range.target);
        if (profiling.throws) note_catch(*code, range);
        return;
      }
    }
    if (is_linking_here(thread)) end_linking();
    const Frame caller = Frame{thread.fp, thread.pc}.caller();
    thread.fp = caller.fp;
    thread.pc = static_cast<Instruction*>(const_cast<void*>(caller.pc));
  }
}

// Around a lock's two ends, and at the start of a handler, no handler might release the lock.
bool can_throw_here(const Thread& thread) {
  const Code* code = Frame{thread.fp, thread.pc}.code();
  if (code == nullptr || thread.exception != Ref::null) return true;
  const Opcode operation = code->site_at(thread.pc).operation;
  return operation != Opcode::monitorenter && operation != Opcode::monitorexit && operation != pseudo::kOwnMirror &&
         std::ranges::count(code->catches, code->offset_of(thread.pc), &Code::Catch::target) == 0;
}

[[gnu::cold]] void throw_if_due(const Thread& thread) {
  if (has_mapping_fault) settle_mapping_fault();
  if (!has_async_exception(thread) || thread.state != Thread::State::runnable || thread.is_queued) return;
  if (can_throw_here(thread)) return throw_async_exception();
  forfeit_withheld_calls();
  allowance.calls = std::min(allowance.calls, 0);  // to try again at the next call
}

}  // namespace

bool engine::run() {
  Thread& thread = *current_thread;
  for (;;) {
    if (any_async_exceptions || has_mapping_fault) throw_if_due(thread);
    if (thread.exception != Ref::null) unwind(thread);
    if (frame_method(thread.fp) == nullptr) return true;
    if (allowance.is_spent() && (profiling.time_watchers == 0 || !continue_sampled_slice())) return false;
    static_cast<void>(attempt([&] { thread.pc->run(thread.pc, thread.fp, allowance.branches); }));
  }
}

}  // namespace peep::vm
