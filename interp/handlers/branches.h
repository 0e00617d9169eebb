// Jumps, comparisons of a with b, and switches.
#pragma once

#include <algorithm>

#include "interp/handlers/dispatch.h"
#include "interp/handlers/slow_paths.h"
#include "interp/instructions/conditions.h"

namespace peep::vm::ops {

// The budget counts backward branches taken, which makes it both the time slice and BRANCH_COUNT.
template <bool kBackward, class Next>
[[gnu::always_inline]] inline void take_branch(Instruction* pc, Slot* fp, Carried carried) {
  Instruction* target = displaced(pc, pc->c);
  if (kBackward && --carried.budget < 0) [[unlikely]]
    return save_state(as_only_arrived(target), fp, carried);
  Next::go(target, fp, carried);
}

template <bool kBackward>
struct Jump {
  PEEP_OPERATION(pc, fp, carried) { take_branch<kBackward, Next>(pc, fp, carried); }
};

template <Condition kCondition, class T>
constexpr bool holds(T left, T right) {
  switch (kCondition) {
    case Condition::equal:
      return left == right;
    case Condition::not_equal:
      return left != right;
    case Condition::less:
      return left < right;
    case Condition::greater_or_equal:
      return left >= right;
    case Condition::greater:
      return left > right;
    case Condition::less_or_equal:
      return left <= right;
    case Condition::not_greater_or_equal:
      return !(left >= right);
    case Condition::not_less:
      return !(left < right);
    case Condition::not_less_or_equal:
      return !(left <= right);
    default:
      return !(left > right);
  }
}

template <class T, Condition kCondition, Comparand kRight, bool kBackward>
struct Branch {
  using Layout = std::conditional_t<kRight == Comparand::constant, WideInstruction, Instruction>;

  PEEP_OPERATION(pc, fp, carried) {
    T right{};
    if constexpr (kRight == Comparand::in_register) right = inputs.b().as<T>();
    if constexpr (kRight == Comparand::constant) right = reinterpret_cast<const T&>(as<WideInstruction>(pc).x);
    if (holds<kCondition>(inputs.a().as<T>(), right)) return take_branch<kBackward, Sequence<>>(pc, fp, carried);
    Next::go(after<Layout>(pc), fp, carried);
  }
};

// A switch's targets lie forward: the translator puts a counted jump on the way to any that does not.
struct TableSwitch {
  PEEP_OPERATION(pc, fp, carried) {
    const auto& instruction = as<SwitchInstruction>(pc);
    const uint32_t index = inputs.a().as<uint32_t>() - instruction.low;
    dispatch(displaced(pc, index < instruction.count ? instruction.table()[index] : pc->c), fp, carried);
  }
};

struct LookupSwitch {
  PEEP_OPERATION(pc, fp, carried) {
    const auto& instruction = as<SwitchInstruction>(pc);
    const auto key = inputs.a().as<int32_t>();
    const int32_t* end = instruction.table() + instruction.count;
    const int32_t* found = std::lower_bound(instruction.table(), end, key);
    dispatch(displaced(pc, found != end && *found == key ? found[instruction.count] : pc->c), fp, carried);
  }
};

// Counts down to the point where the method is worth translating again.
struct WarmUp {
  PEEP_OPERATION(pc, fp, carried) {
    if (--pc->c < 0) [[unlikely]]
      return detour<enter_optimized_code>(pc, fp, carried);
    Next::go(after(pc), fp, carried);
  }
};

}  // namespace peep::vm::ops
