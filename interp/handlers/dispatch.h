// How handlers hand over to one another.
//
// A handler is a function that ends by calling the next one, which the compiler turns into a jump. So:
//  - a handler has no local whose address is taken, and no destructor;
//  - it reads all its operands before it writes its result, and writes nothing if it fails;
//  - anything that can allocate, throw or run Java code goes through `stop_for` or `detour`, which first save the
//    interpreter's state in the thread. The Java stack may have moved by the time they are done;
//  - Java code can make the handler's own code stale. A detour that runs any must be a call instruction's, or must
//    return to engine::run in that case.
// Returning from a handler leads back to engine::run.
//
// An operation is a struct with a `run` template, whose parameter says what comes next. That is usually an indirect
// jump, but can be another operation compiled in line: a fused instruction.
#pragma once

#include "interp/instructions/layouts.h"
#include "vm/runtime/threads/thread.h"
#include "vm/runtime/threads/time_slice.h"

// An operation reads its registers through `inputs`.
#define PEEP_OPERATION(pc, fp, carried)                                                                                \
  template <class Next>                                                                                                \
  [[gnu::always_inline]] static void run([[maybe_unused]] Instruction* pc, [[maybe_unused]] Slot* fp, Carried carried, \
                                         [[maybe_unused]] Inputs inputs)

namespace peep::vm {

// The registers that an instruction's fields name. One of them may be known to hold the last result.
struct Inputs {
  enum class Field : uint8_t { none, a, b, c };

  const Instruction* pc;
  const Slot* fp;
  Field fed = Field::none;
  Slot last_result{};

  [[gnu::always_inline]] Slot of(Field field) const {
    if (field == fed) return last_result;
    return fp[field == Field::c ? static_cast<uint32_t>(pc->c) : (field == Field::a ? pc->a : pc->b)];
  }
  [[gnu::always_inline]] Slot a() const { return of(Field::a); }
  [[gnu::always_inline]] Slot b() const { return of(Field::b); }
  [[gnu::always_inline]] Slot c() const { return of(Field::c); }
};

[[gnu::always_inline]] inline void put_result(Slot& reg, Slot value, Carried& carried) {
  reg = value;
  carried.last_result = value.bits;
}

[[gnu::always_inline]] inline void dispatch(Instruction* pc, Slot* fp, Carried carried) { pc->run(pc, fp, carried); }

template <class... Operations>
struct Sequence {
  [[gnu::always_inline]] static void go(Instruction* pc, Slot* fp, Carried carried) { dispatch(pc, fp, carried); }
};

template <class First, class... Rest>
struct Sequence<First, Rest...> {
  [[gnu::always_inline]] static void go(Instruction* pc, Slot* fp, Carried carried) {
    First::template run<Sequence<Rest...>>(pc, fp, carried, {pc, fp});
  }
};

// The handler that runs these operations, one instruction after another.
template <class... Operations>
[[gnu::aligned(32)]] void handle(Instruction* pc, Slot* fp, Carried carried) {
  Sequence<Operations...>::go(pc, fp, carried);
}

// Also a handler: engine::run then ends the time slice, if that is due, and comes back to `pc`.
inline void save_state(Instruction* pc, Slot* fp, Carried carried) {
  current_thread->stack.pc = pc;
  current_thread->stack.fp = fp;
  allowance.branches = carried.budget;
}

// Does the work and returns to engine::run, which unwinds or tries the instruction again.
template <void (*Work)(Instruction*)>
[[gnu::noinline, gnu::cold]] void stop_for(Instruction* pc, Slot* fp, Carried carried) {
  save_state(pc, fp, carried);
  Work(pc);
}

// Does the work and goes on at the instruction that it returns.
template <Instruction* (*Work)(Instruction*)>
[[gnu::noinline]] void detour(Instruction* pc, Slot* fp, Carried carried) {
  save_state(pc, fp, carried);
  Instruction* next = Work(pc);
  dispatch(next, current_thread->stack.fp, {allowance.branches});
}

// For a detour that needs nothing of its instruction.
template <void (*Action)()>
Instruction* run_then_go_on(Instruction* pc) {
  Action();
  return after(pc);
}

// Where an operation's last operand comes from.
struct FromRegister {
  template <class T>
  using Layout = Instruction;
  template <class T>
  [[gnu::always_inline]] static T value(Inputs inputs) {
    return inputs.c().as<T>();
  }
};

struct FromConstant {
  template <class T>
  using Layout = std::conditional_t<sizeof(T) == 8, WideInstruction, Instruction>;
  template <class T>
  [[gnu::always_inline]] static T value(Inputs inputs) {
    if constexpr (sizeof(T) == 8) {
      return std::bit_cast<T>(static_cast<const WideInstruction*>(inputs.pc)->x);
    } else {
      return std::bit_cast<T>(inputs.pc->c);
    }
  }
};

// The object's address plus an offset, in the form that one machine instruction can use.
template <class T>
[[gnu::always_inline]] inline T& field_at(Ref object, size_t offset) {
  return *reinterpret_cast<T*>(gc::address_of(object) + offset);
}

}  // namespace peep::vm
