#include "interp/handlers/entries.h"

#include "interp/handlers/calls.h"
#include "vm/runtime/classes/dynamic.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/host.h"
#include "vm/runtime/library.h"
#include "vm/runtime/library/foreign.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm {
namespace {

struct ReturnZero {
  PEEP_OPERATION(pc, fp, carried) { ops::return_value(fp, carried, {}); }
};

Instruction after_native{handle<ReturnZero>, 0, 0, 0};

Instruction* return_from_continuation(Instruction* /*pc*/) {
  end_continuation();
  return &after_native;
}

Slot call_builtin(Method& method, const Slot* arguments) { return method.builtin(arguments); }

template <Slot (*Call)(Method&, const Slot*), bool kIsVoid>
void run_native(Instruction* pc, Slot* fp, Carried carried) {
  save_state(pc, fp, carried);
  events::native_calling(*frame_method(fp));
  const Slot result = Call(*frame_method(fp), fp);
  Thread& thread = *current_thread;
  // One that mounts or unmounts a continuation leaves the thread in another frame.
  if (thread.exception != Ref::null || thread.stack.pc != pc) [[unlikely]]
    return;
  if (kIsVoid && allowance.calls < 0) [[unlikely]] {
    thread.stack.pc = &after_native;
    return;
  }
  ops::return_value(thread.stack.fp, {allowance.branches}, result);
}

// MethodHandle's linker methods turn their own frame into that of the method which they lead to.
template <Dispatch kDispatch>
void become_target(Instruction* pc, Slot* fp, Carried carried) {
  Method* target =
      ops::linked_target<kDispatch>(fp[0].as<Ref>(), fp[frame_method(fp)->argument_count - 1].template as<Ref>());
  if (target == nullptr || fp + target->frame_slots > allowance.stack_limit) [[unlikely]] {
    return detour<become_target_slowly>(pc, fp, carried);
  }
  set_frame_method(fp, target);
  dispatch(target->entry, fp, carried);
}

template <Handler kHandler>
Instruction entry{kHandler, 0, 0, 0};

template <Slot (*Call)(Method&, const Slot*)>
Instruction* entry_calling(const Method& method) {
  return method.result == Type::none ? &entry<run_native<Call, true>> : &entry<run_native<Call, false>>;
}

Instruction* linker_entry(const Method& method) {
  switch (dispatch_of_linker(method)) {
    case Dispatch::handle:
      return &entry<become_target<Dispatch::handle>>;
    case Dispatch::static_member:
      return &entry<become_target<Dispatch::static_member>>;
    case Dispatch::special_member:
      return &entry<become_target<Dispatch::special_member>>;
    case Dispatch::virtual_member:
      return &entry<become_target<Dispatch::virtual_member>>;
    default:
      return nullptr;
  }
}

}  // namespace

Instruction* native_entry(Method& method) {
  if (Instruction* linker = linker_entry(method)) {
    ops::handle_offsets = {handle_form.offset(), form_entry.offset(), member_name_method.offset(),
                           resolved_method_target.offset()};
    return linker;
  }
  method.call_cost = engine::leaf_call_cost;
  if (method.builtin != nullptr) return entry_calling<call_builtin>(method);
  const bool is_downcall = library::linker_of(*method.owner, method.name) == library::Linker::to_native;
  return is_downcall ? entry_calling<library::link_to_native>(method) : entry_calling<host::call_native_method>(method);
}

Instruction* engine::first_call_entry() { return &entry<detour<prepare_first_call>>; }

Instruction* engine::entry_return_address() {
  static struct {
    CallTail tail{kEntryResult, 0, (kEntrySlots + kFrameHeaderSlots) * sizeof(Slot)};
    Instruction leave{save_state, 0, 0, 0};
  } stub;
  return &stub.leave;
}

Instruction* engine::continuation_return_address() {
  static struct {
    CallTail tail{0, 0, (kMountSlots + kFrameHeaderSlots) * sizeof(Slot)};
    Instruction leave{detour<return_from_continuation>, 0, 0, 0};
  } stub;
  return &stub.leave;
}

Instruction* engine::native_return() { return &after_native; }

}  // namespace peep::vm
