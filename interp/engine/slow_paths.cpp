#include "interp/handlers/slow_paths.h"

#include <fmt/core.h>

#include "interp/instructions/caches.h"
#include "interp/translate/quickening.h"
#include "vm/runtime/classes/access.h"
#include "vm/runtime/classes/dynamic.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/threads/linkage.h"
#include "vm/runtime/threads/stack.h"
#include "vm/runtime/threads/time_slice.h"

namespace peep::vm {
namespace {

// Take the reference afresh after anything that can run Java code: the stack may have moved.
Slot& reg(unsigned index) { return current_thread->stack.fp[index]; }

// That of the instruction at which the running thread stands.
const Body& current_body() {
  const Frame frame = current_thread->stack.top();
  const Code& code = *frame.code();
  return *code.scopes[code.site_at(frame.pc).scope].body;
}

// Cheaper than `raise` where there are no C++ frames to unwind.
void throw_new(const KnownThrowable& cls, std::string_view message = {}) { set_pending(new_throwable(cls, message)); }

Class& receiver_class(const CallInstruction& call, const Method& resolved) {
  return reg(call.argument_list(resolved.argument_count)[0]).as<Object*>()->cls();
}

Method& select_and_cache(Class& receiver, Method& resolved) {
  Method& selected = select_method(receiver, resolved);
  dispatch_cache[cache_index(receiver.id, resolved.selector)] = {cache_key(receiver.id, resolved.selector), &selected};
  return selected;
}

}  // namespace

Handler quicken_current_instruction(Instruction& instruction) {
  const Linkage linkage;
  Code& code = *Frame{current_thread->stack.fp, &instruction}.code();
  const Code::Site& site = code.site_at(&instruction);
  const Handler handler = quicken(instruction, site.operation, *code.scopes[site.scope].body, site.bci);
  if (!code.is_stale) return handler;
  engine::make_stale(code);  // again, since quickening may have written over its work
  return nullptr;
}

void throw_null_pointer(Instruction* /*pc*/) { throw_new(errors::kNullPointer); }

void throw_division_by_zero(Instruction* /*pc*/) { throw_new(errors::kArithmetic, "/ by zero"); }

void throw_bad_array_access(Array* array, int32_t index) {
  if (array == nullptr) return throw_new(errors::kNullPointer);
  throw_new(errors::kArrayIndex, fmt::format("Index {} out of bounds for length {}", index, array->length));
}

void throw_exception(Instruction* pc) {
  auto* throwable = reg(pc->b).as<Object*>();
  if (throwable == nullptr) return throw_null_pointer(pc);
  set_pending(throwable);
  // A handler can lie before its throw, which makes a loop with no branch or call in it.
  if (--allowance.calls < 0) renew_allowance_after_throw();
}

void rethrow_exception(Instruction* pc) { current_thread->exception = reg(pc->b).as<Ref>(); }

void check_array_store(Instruction* pc) {
  const Class& array = reg(pc->b).as<Object*>()->cls();
  const Class& value = reg(pc->a).as<Object*>()->cls();
  if (!value.is_subtype_of(*array.component)) return throw_new(errors::kArrayStore, value.java_name());
  cache_test(value.id, element_test(array.id), true);
}

bool test_and_cache(const Class& actual, const Class& wanted) {
  const bool is_subtype = actual.is_subtype_of(wanted);
  cache_test(actual.id, instance_test(wanted.id), is_subtype);
  return is_subtype;
}

void learn_type_test(Instruction* pc) {
  test_and_cache(reg(pc->b).as<Object*>()->cls(), *as<WideInstruction>(pc).pointer<Class>());
}

void check_cast(Instruction* pc) {
  Class& actual = reg(pc->b).as<Object*>()->cls();
  Class& wanted = *as<WideInstruction>(pc).pointer<Class>();
  if (actual.is_subtype_of(wanted)) return learn_type_test(pc);
  const Position position = *CallStack(current_thread->stack);
  if (current_body().code_attribute().bytecode[position.bci] == static_cast<uint8_t>(Opcode::invokespecial)) {
    return throw_new(errors::kIllegalAccess,
                     fmt::format("Receiver class {} must be the current class or a subtype of interface {}",
                                 actual.java_name(), wanted.java_name()));
  }
  throw_new(errors::kClassCast, fmt::format("class {} cannot be cast to class {} ({})", actual.java_name(),
                                            wanted.java_name(), describe_places(actual, wanted)));
}

Instruction* allocate_object(Instruction* pc) {
  reg(pc->a) = Slot::of(new_object(*class_table[as<WideInstruction>(pc).x]));
  return after<WideInstruction>(pc);
}

Instruction* allocate_array(Instruction* pc) {
  reg(pc->a) = Slot::of(new_array(*class_table[pc->c], reg(pc->b).as<int32_t>()));
  return after(pc);
}

Instruction* allocate_multi_array(Instruction* pc) {
  const auto& call = as<CallInstruction>(pc);
  Class& cls = resolve_class(current_body().version, call.tail.constant);
  std::vector<int32_t> lengths;
  for (const uint16_t length : std::span(call.argument_list(call.key), call.key)) {
    lengths.push_back(reg(length).as<int32_t>());
  }
  reg(call.tail.result) = Slot::of(new_multi_array(cls, lengths));
  return after<CallInstruction>(pc);
}

Instruction* make_finalizable(Instruction* pc) {
  register_finalizer(reg(as<CallInstruction>(pc).arguments[0]).as<Object*>());
  return after<CallInstruction>(pc);
}

void enter_monitor(Instruction* pc) {
  auto* object = reg(pc->b).as<Object*>();
  if (object == nullptr) return throw_null_pointer(pc);
  if (try_enter(object, Unmounting::allowed)) current_thread->stack.pc = after(pc);
}

Instruction* exit_monitor(Instruction* pc) {
  if (!monitor_exit(non_null(reg(pc->b).as<Object*>()))) {
    raise(errors::kIllegalMonitorState, "current thread is not owner");
  }
  return after(pc);
}

void make_room_for_call(const CallInstruction& call, const Method& target) {
  if (allowance.calls < 0) return;
  allowance.calls += target.call_cost;
  current_thread->stack.reserve(call.tail.frame_offset / sizeof(Slot) + target.frame_slots);
}

Instruction* learn_receiver(Instruction* pc) {
  auto& call = as<CallInstruction>(pc);
  Method& resolved = dispatched_method(current_body().version, call.tail.constant);
  Class& receiver = receiver_class(call, resolved);
  if (call.key != 0) {
    make_megamorphic(call, resolved);
  } else {
    call.target = &select_method(receiver, resolved);
    call.key = receiver.id;
  }
  return pc;
}

Instruction* learn_dispatch(Instruction* pc) {
  const auto& call = as<CallInstruction>(pc);
  Method& resolved = dispatched_method(current_body().version, call.tail.constant);
  select_and_cache(receiver_class(call, resolved), resolved);
  return pc;
}

Instruction* become_target_slowly(Instruction* /*pc*/) {
  Stack& stack = current_thread->stack;
  const Method& linker = *frame_method(stack.fp);
  const Dispatch dispatch = dispatch_of_linker(linker);
  Object* first = dispatch != Dispatch::static_member ? non_null(reg(0).as<Object*>()) : nullptr;
  Method* target = &method_of_member_name(dispatch == Dispatch::handle ? first->get(handle_form)->get(form_entry)
                                                                       : reg(linker.argument_count - 1).as<Object*>());
  if (dispatch == Dispatch::virtual_member) target = &select_and_cache(first->cls(), *target);
  stack.reserve(target->frame_slots);
  set_frame_method(stack.fp, target);
  return target->entry;
}

}  // namespace peep::vm
