// The loop around the handlers: it starts them, unwinds exceptions, and notices the end of a time slice.
#include "interp/instruction.h"
#include "vm/calls/engine.h"
#include "vm/classes/resolve.h"
#include "vm/exceptions/raise.h"
#include "vm/threads/frames.h"
#include "vm/threads/thread.h"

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
      for (const Code::Catch& range : code->catches) {
        if (offset < range.start || offset >= range.end) continue;
        if (range.catch_class != 0 && !catches_pending(*method->owner, range.catch_class)) continue;
        thread.fp[code->exception_register] = Slot::of(take_exception());
        thread.pc = code->at(range.target);
        return;
      }
    }
    const Frame caller = Frame{thread.fp, thread.pc}.caller();
    thread.fp = caller.fp;
    thread.pc = static_cast<Instruction*>(const_cast<void*>(caller.pc));
  }
}

}  // namespace

bool engine::run() {
  Thread& thread = *current_thread;
  for (;;) {
    if (thread.exception != Ref::null) unwind(thread);
    if (frame_method(thread.fp) == nullptr) return true;
    if (allowance.is_spent()) return false;
    static_cast<void>(attempt([&] { thread.pc->run(thread.pc, thread.fp, allowance.branches); }));
  }
}

}  // namespace peep::vm
