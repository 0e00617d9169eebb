#include "vm/runtime/exceptions/raise.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "stats/plumbing/text.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/log.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/stack.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

std::string innermost_method() {
  for (const Position position : CallStack(current_thread->stack)) {
    return fmt::format("{}.{}, line {}", position.method->owner->java_name(), position.method->name, position.line());
  }
  return "native code";
}

}  // namespace

Object* new_throwable(const KnownThrowable& cls, std::string_view message, Object* cause) {
  const Handle kept_cause(cause);
  cls.load();  // first, so that it is loaded whether or not there is room for the message
  Object* throwable = message.empty() ? construct(cls.plain) : construct(cls.with_message, Handle(new_string(message)));
  if (kept_cause != nullptr) throwable->set(throwable_cause, kept_cause);
  return throwable;
}

Object* new_throwable(Class& cls, std::optional<std::string_view> message) {
  const std::string_view descriptor =
      message ? errors::kError.with_message.descriptor : errors::kError.plain.descriptor;
  Method* constructor = cls.declared_method("<init>", descriptor);
  if (constructor == nullptr) raise(errors::kNoSuchMethod, method_source_name(cls.name, "<init>", descriptor));
  const Handle text(message ? new_string(*message) : nullptr);
  initialize(cls);
  const Handle throwable(new_object(cls));
  const std::array arguments{Slot::of(throwable.get()), Slot::of(text.get())};
  call_with(*constructor, std::span(arguments).first(constructor->argument_count));
  return throwable;
}

void set_pending(Object* throwable) {
  ++counters.throws;
  events::thrown(throwable);
  current_thread->exception = gc::ref_of(throwable);
  PEEP_LOG(exception, "{} thrown in {}", throwable->cls().java_name(), innermost_method());
  events::exception_pending.with_allocation_allowed();
}

void raise(Object* throwable) {
  set_pending(throwable);
  pass_on();
}

void raise(const KnownThrowable& cls, std::string_view message, Object* cause) {
  const AllocationOnTheWayOut allocation;
  raise(new_throwable(cls, message, cause));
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
  events::giving_up(message);
  _exit(EXIT_FAILURE);
}

}  // namespace peep::vm
