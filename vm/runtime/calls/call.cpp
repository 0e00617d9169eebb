#include "vm/runtime/calls/call.h"

#include "vm/runtime/engine.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/threads/fiber.h"
#include "vm/runtime/threads/scheduler.h"
#include "vm/runtime/threads/stack.h"

namespace peep::vm {
namespace {

[[gnu::cold]] Slot call_with_room(Method& method, std::span<const Slot> arguments) {
  Slot result{};
  run_on_full_c_stack([&] { result = call_with(method, arguments); });
  return result;
}

}  // namespace

Slot call_with(Method& method, std::span<const Slot> arguments) {
  assert_may_switch();
  if (is_c_stack_cramped()) return call_with_room(method, arguments);
  check_native_stack();
  prepare_to_give_way();
  assert(current_thread->exception == Ref::null && "Java code cannot run while an exception is pending");
  Thread& thread = *current_thread;
  const size_t entry = thread.stack.push_call(method, arguments);
  // The frame is pushed first so that it keeps the arguments while an initialiser runs.
  if (!method.is(acc::kStatic) || attempt([&] { initialize(*method.owner); })) {
    while (!engine::run()) give_way();
  }
  const Slot result = thread.stack.pop_call(entry);
  if (thread.exception != Ref::null) pass_on();
  return result;
}

}  // namespace peep::vm
