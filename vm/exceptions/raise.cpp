#include "vm/exceptions/raise.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "stats/text.h"
#include "vm/calls/call.h"
#include "vm/classes/known.h"
#include "vm/exceptions/backtrace.h"
#include "vm/exceptions/throwable.h"
#include "vm/heap/root_table.h"
#include "vm/heap/strings.h"
#include "vm/inspect/counters.h"
#include "vm/inspect/log.h"
#include "vm/profile/profiling.h"
#include "vm/profile/throws.h"
#include "vm/questions/heap_dump.h"
#include "vm/threads/thread.h"

namespace peep::vm {
namespace {

constexpr size_t kRoomForAnError = 32 * gc::kKiB;

constinit KnownClass out_of_memory_error{"java/lang/OutOfMemoryError"};
constinit KnownClass stack_overflow_error{"java/lang/StackOverflowError"};

Ref* spare_out_of_memory = nullptr;

// Runs no constructor, since there may be no stack or heap to run one with.
Object* new_bare_error(Class& cls, std::string_view message) {
  const Handle error(new_object(cls));
  if (!message.empty()) error.set(throwable_message, intern(message));
  fill_in_stack_trace(error);
  return error;
}

std::string innermost_method() {
  for (const auto [method, bci] : CallStack(*current_thread)) {
    return fmt::format("{}.{}, line {}", method->owner->java_name(), method->name, method->line_of(bci));
  }
  return "native code";
}

}  // namespace

void prepare_errors() {
  initialize(*out_of_memory_error);
  initialize(*stack_overflow_error);
  spare_out_of_memory = strong_roots().add(new_bare_error(*out_of_memory_error, kHeapIsFull));
}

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
  if (profiling.throws) note_throw(throwable->cls());
  current_thread->exception = gc::ref_of(throwable);
  PEEP_LOG(exception, "{} thrown in {}", throwable->cls().java_name(), innermost_method());
}

void raise(Object* throwable) {
  set_pending(throwable);
  pass_on();
}

void raise(std::string_view class_name, std::string_view message, Object* cause) {
  raise(new_throwable(class_name, message, cause));
}

void raise_out_of_memory(std::string_view message) {
  static bool is_making_one = false;
  if (spare_out_of_memory == nullptr) fatal("the heap is too small for the class library to start; raise -Xmx");
  if (is_making_one) pass_on(object_at(*spare_out_of_memory));
  dump_heap_on_out_of_memory(message);

  const HeapFigures heap = heap_figures();
  Object* error = nullptr;
  if (heap.max_bytes - (heap.total_bytes - heap.free_bytes) >= kRoomForAnError) {
    is_making_one = true;
    if (!attempt([&] { error = new_bare_error(*out_of_memory_error, message); })) take_exception();
    is_making_one = false;
  }
  raise(error != nullptr ? error : object_at(*spare_out_of_memory));
}

void raise_stack_overflow() { raise(new_bare_error(*stack_overflow_error, {})); }

void pass_on() { throw JavaThrow{}; }

void pass_on(Object* throwable) {
  current_thread->exception = gc::ref_of(throwable);
  pass_on();
}

Object* take_exception() { return object_at(std::exchange(current_thread->exception, Ref::null)); }

void fatal(std::string_view message) {
  std::fprintf(stderr, "peep: fatal: %s\n", stats::escape_for_terminal(message).c_str());
  if (current_thread != nullptr) std::fputs(format_stack(*current_thread).c_str(), stderr);
  _exit(EXIT_FAILURE);
}

}  // namespace peep::vm
