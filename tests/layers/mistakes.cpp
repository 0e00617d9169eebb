// In the instruments' place, this makes the mistake that $MISTAKE names, to show that the checked build stops it.
#include <cstdlib>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "vm/launch/instruments.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

void end_handles_out_of_order() {
  auto first = std::make_unique<Handle>();
  const Handle second;
  first.reset();
}

void allocate_among_plain_pointers() {
  const NoAllocation no_allocation;
  new_string("text");
}

void allocate_in_listener() {
  events::yielding.listen([] { new_string("text"); });
  events::yielding();
}

void collect_in_listener() {
  events::yielding.listen([] { collect(gc::Collection::full); });
  events::yielding();
}

void keep_plain_pointer() {
  const Handle kept(new_string("kept"));
  Object* const plain = kept;
  new_string("this moves the other");
  const Handle stale(plain);
}

void switch_in_catch() {
  try {
    raise(errors::kNullPointer);
  } catch (const JavaThrow&) {
    take_exception();
    give_way();
  }
}

// A KnownMethod would not compile with the wrong arguments.
int32_t call_length(const Handle& string, size_t argument_count) {
  const std::vector arguments(argument_count, Slot::of(string.get()));
  return call_with(*string->cls().declared_method("length", "()I"), arguments).as<int32_t>();
}

void call_with_extra_argument() {
  const Handle string(new_string("text"));
  call_length(string, 2);
}

void call_with_exception_pending() {
  const Handle string(new_string("text"));
  if (!attempt([] { raise(errors::kNullPointer); })) call_length(string, 1);
}

int32_t block_with_result() {
  block(Thread::State::sleeping);
  return 1;
}

void block_in_builtin_with_result() { builtin<block_with_result>("name").function(nullptr); }

// The same steps, rightly taken.
void make_none() {
  const Handle string(new_string("text"));
  if (!attempt([] { raise(errors::kNullPointer); })) take_exception();
  give_way();
  if (call_length(string, 1) != 4) std::abort();
}

void make_mistake() {
  const std::map<std::string_view, void (*)()> mistakes = {
      {"handles", end_handles_out_of_order},
      {"allocation", allocate_among_plain_pointers},
      {"listener", allocate_in_listener},
      {"collection", collect_in_listener},
      {"stale", keep_plain_pointer},
      {"catch", switch_in_catch},
      {"arguments", call_with_extra_argument},
      {"pending", call_with_exception_pending},
      {"builtin", block_in_builtin_with_result},
      {"none", make_none},
  };
  mistakes.at(std::getenv("MISTAKE"))();
}

}  // namespace

void configure_instruments() {}

void start_instruments() {
  events::program_beginning.listen([] {
    const AllocationScope<true> allocation;
    make_mistake();
  });
}

}  // namespace peep::vm
