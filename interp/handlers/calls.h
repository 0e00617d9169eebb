// Calls and returns. A Java call never leaves the interpreter.
#pragma once

#include <utility>

#include "interp/handlers/targets.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm::ops {

template <unsigned kArguments>
[[gnu::always_inline]] inline Ref receiver_of(Instruction* pc, Slot* fp) {
  return fp[as<CallInstruction>(pc).argument_list(kArguments)[0]].template as<Ref>();
}

// The time slice or the stack has run out. Either way the call starts afresh.
[[gnu::noinline, gnu::cold]] inline void postpone_call(Instruction* pc, Slot* fp, Carried carried, Method* target) {
  save_state(pc, fp, carried);
  make_room_for_call(as<CallInstruction>(pc), *target);
}

template <unsigned kArguments>
[[gnu::always_inline]] inline void enter_method(Instruction* pc, Slot* fp, Carried carried, Method* target) {
  const auto& call = as<CallInstruction>(pc);
  Slot* callee = advance_bytes(fp, call.tail.frame_offset);
  if ((allowance.calls -= target->call_cost) < 0 || callee + target->frame_slots > allowance.stack_limit) [[unlikely]] {
    return postpone_call(pc, fp, carried, target);
  }
  set_frame_method(callee, target);
  frame_return_address(callee) = after<CallInstruction>(pc);
  const uint16_t* arguments = call.argument_list(kArguments);
  const unsigned count = kArguments == CallInstruction::kManyArguments ? target->argument_count : kArguments;
#pragma GCC unroll 6
  for (unsigned i = 0; i < count; ++i) callee[i] = fp[arguments[i]];
  dispatch(target->entry, callee, carried);
}

template <unsigned kArguments>
struct CallStatic {
  PEEP_OPERATION(pc, fp, carried) { enter_method<kArguments>(pc, fp, carried, as<CallInstruction>(pc).target); }
};

template <unsigned kArguments>
struct CallDirect {
  PEEP_OPERATION(pc, fp, carried) {
    if (receiver_of<kArguments>(pc, fp) == Ref::null) [[unlikely]]
      return stop_for<throw_null_pointer>(pc, fp, carried);
    enter_method<kArguments>(pc, fp, carried, as<CallInstruction>(pc).target);
  }
};

// A call whose target varies stops now and then for a sample, when its `key` has counted up to 0. Being negative, that
// is never the class id that a fused monomorphic call would take it for.
[[gnu::always_inline]] inline bool is_due_for_sample(Instruction* pc) {
  uint32_t& key = as<CallInstruction>(pc).key;
  if (key == 0) return true;
  ++key;
  return false;
}

// Of one of MethodHandle's linkers.
template <unsigned kArguments>
struct CallLinker {
  PEEP_OPERATION(pc, fp, carried) {
    if (is_due_for_sample(pc)) [[unlikely]]
      return detour<sample_call>(pc, fp, carried);
    enter_method<kArguments>(pc, fp, carried, as<CallInstruction>(pc).target);
  }
};

// A virtual or interface call that has seen more than one class.
template <unsigned kArguments>
struct CallMegamorphic {
  PEEP_OPERATION(pc, fp, carried) {
    const Ref receiver = receiver_of<kArguments>(pc, fp);
    if (receiver == Ref::null) [[unlikely]]
      return stop_for<throw_null_pointer>(pc, fp, carried);
    Method* target = cached_target(receiver, as<CallInstruction>(pc).selector);
    if (target == nullptr) [[unlikely]]
      return detour<learn_dispatch>(pc, fp, carried);
    if (is_due_for_sample(pc)) [[unlikely]]
      return detour<sample_call>(pc, fp, carried);
    enter_method<kArguments>(pc, fp, carried, target);
  }
};

// One that has seen at most one.
template <unsigned kArguments>
struct CallMonomorphic {
  PEEP_OPERATION(pc, fp, carried) {
    const auto& call = as<CallInstruction>(pc);
    const Ref receiver = receiver_of<kArguments>(pc, fp);
    if (receiver == Ref::null) [[unlikely]]
      return stop_for<throw_null_pointer>(pc, fp, carried);
    if (class_id_of(receiver) != call.key) [[unlikely]] {
      // It may have turned megamorphic since it was fused with the instruction before.
      if (call.run == handle<CallMegamorphic<kArguments>>) return dispatch(pc, fp, carried);
      return detour<learn_receiver>(pc, fp, carried);
    }
    enter_method<kArguments>(pc, fp, carried, call.target);
  }
};

[[gnu::always_inline]] inline void return_value(Slot* fp, Carried carried, Slot value) {
  Instruction* pc = frame_return_address(fp);
  const CallTail& tail = CallTail::before(pc);
  fp = advance_bytes(fp, -ptrdiff_t{tail.frame_offset});
  put_result(fp[tail.result], value, carried);
  dispatch(pc, fp, carried);
}

struct Return {
  PEEP_OPERATION(pc, fp, carried) { return_value(fp, carried, inputs.b()); }
};

struct ReturnVoid {
  PEEP_OPERATION(pc, fp, carried) {
    Instruction* next = frame_return_address(fp);
    dispatch(next, advance_bytes(fp, -ptrdiff_t{CallTail::before(next).frame_offset}), carried);
  }
};

// What is left of a call that has been inlined: its charge to the time slice, `a`, and the checks on its receiver, `b`.
[[gnu::always_inline]] inline bool charge(const Instruction* pc) { return (allowance.calls -= pc->a) >= 0; }

struct Charge {
  PEEP_OPERATION(pc, fp, carried) {
    if (!charge(pc)) [[unlikely]]
      return save_state(pc, fp, carried);
    Next::go(after(pc), fp, carried);
  }
};

struct CheckReceiver {
  PEEP_OPERATION(pc, fp, carried) {
    if (inputs.b().as<Ref>() == Ref::null) [[unlikely]]
      return stop_for<throw_null_pointer>(pc, fp, carried);
    Charge::run<Next>(pc, fp, carried, inputs);
  }
};

// Branches to a real call unless the receiver's class id is `x`.
struct GuardReceiver {
  PEEP_OPERATION(pc, fp, carried) {
    const auto receiver = inputs.b().as<Ref>();
    if (receiver == Ref::null || class_id_of(receiver) != static_cast<uint32_t>(as<WideInstruction>(pc).x))
        [[unlikely]] {
      return dispatch(displaced(pc, pc->c), fp, carried);
    }
    if (!charge(pc)) [[unlikely]]
      return save_state(pc, fp, carried);
    Next::go(after<WideInstruction>(pc), fp, carried);
  }
};

// The same, unless the call would run the method whose selector is `x`.
template <Dispatch kDispatch>
struct GuardTarget {
  PEEP_OPERATION(pc, fp, carried) {
    const auto& guard = as<TargetGuard>(pc);
    const auto first = inputs.b().as<Ref>();
    const Method* target = nullptr;
    if constexpr (kDispatch == Dispatch::receiver) {
      target = cached_target(first, guard.selector);
    } else {
      target = linked_target<kDispatch>(first, fp[guard.last_argument].as<Ref>());
    }
    if (target == nullptr || target->selector != static_cast<uint32_t>(guard.x)) [[unlikely]] {
      return dispatch(displaced(pc, pc->c), fp, carried);
    }
    if (!charge(pc)) [[unlikely]]
      return save_state(pc, fp, carried);
    Next::go(after<TargetGuard>(pc), fp, carried);
  }
};

// A call of Object's constructor, which is empty but is where an object becomes finalizable.
struct ConstructObject {
  PEEP_OPERATION(pc, fp, carried) {
    if (object_at(receiver_of<1>(pc, fp))->cls().has_finalizer) [[unlikely]] {
      return detour<make_finalizable>(pc, fp, carried);
    }
    Next::go(after<CallInstruction>(pc), fp, carried);
  }
};

}  // namespace peep::vm::ops
