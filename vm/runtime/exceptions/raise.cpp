#include "vm/runtime/exceptions/raise.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "stats/plumbing/text.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/check.h"
#include "vm/runtime/classes/known.h"
#include "vm/runtime/counters.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/throwable.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/log.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/stack.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

std::string innermost_method() {
  for (const auto [method, bci] : CallStack(current_thread->stack)) {
    return fmt::format("{}.{}, line {}", method->owner->java_name(), method->name, method->line_of(bci));
  }
  return "native code";
}

}  // namespace

Object* new_throwable(std::string_view class_name, std::string_view message, Object* cause) {
  const Handle kept_cause(cause);
  const bool is_plain = message.empty();
  Method& constructor = find_known_method(class_name, "<init>", is_plain ? "()V" : "(Ljava/lang/String;)V");
  Object* throwable = is_plain ? construct(constructor) : construct(constructor, Handle(new_string(message)));
  if (kept_cause != nullptr) throwable->set(throwable_cause, kept_cause);
  return throwable;
}

void set_pending(Object* throwable) {
  ++counters.throws;
  events::thrown(throwable);
  current_thread->exception = gc::ref_of(throwable);
  PEEP_LOG(exception, "{} thrown in {}", throwable->cls().java_name(), innermost_method());
}

void raise(Object* throwable) {
  set_pending(throwable);
  pass_on();
}

void raise(std::string_view class_name, std::string_view message, Object* cause) {
  const AllocationOnTheWayOut allocation;
  raise(new_throwable(class_name, message, cause));
}

void pass_on() { throw JavaThrow{}; }

void pass_on(Object* throwable) {
  current_thread->exception = gc::ref_of(throwable);
  pass_on();
}

Object* take_exception() { return object_at(std::exchange(current_thread->exception, Ref::null)); }

void fatal(std::string_view message) {
  std::fprintf(stderr, "peep: fatal: %s\n", stats::escape_for_terminal(message).c_str());
  if (current_thread != nullptr) std::fputs(format_stack(current_thread->stack).c_str(), stderr);
  _exit(EXIT_FAILURE);
}

}  // namespace peep::vm
