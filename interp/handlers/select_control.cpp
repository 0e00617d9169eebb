#include <array>

#include "interp/handlers/arithmetic.h"
#include "interp/handlers/branches.h"
#include "interp/handlers/calls.h"
#include "interp/handlers/objects.h"
#include "interp/handlers/select.h"
#include "interp/link.h"
#include "vm/runtime/threads/linkage.h"

namespace peep::vm {
namespace {

using namespace ops;

template <class T, Comparand kRight, size_t... kIndex>
Handler branch_among(Condition condition, bool backward, std::index_sequence<kIndex...> /*unused*/) {
  static constexpr Handler kTable[] = {
      handle<Branch<T, static_cast<Condition>(kIndex / 2), kRight, kIndex % 2 != 0>>...};
  return kTable[static_cast<size_t>(condition) * 2 + (backward ? 1 : 0)];
}

template <class T>
Handler branch_on(Condition condition, Comparand right, bool backward) {
  constexpr auto kForms = std::make_index_sequence<2 * (std::is_integral_v<T> ? 6 : 10)>{};
  if constexpr (std::is_same_v<T, int32_t>) {
    if (right == Comparand::zero) return branch_among<T, Comparand::zero>(condition, backward, kForms);
  }
  return right == Comparand::constant ? branch_among<T, Comparand::constant>(condition, backward, kForms)
                                      : branch_among<T, Comparand::in_register>(condition, backward, kForms);
}

template <template <unsigned> class Call, size_t... kArguments>
constexpr auto calls_of(std::index_sequence<kArguments...> /*unused*/) {
  return std::array<Handler, sizeof...(kArguments)>{handle<Call<kArguments>>...};
}

template <void (*Action)()>
Instruction* run_then_go_on(Instruction* pc) {
  Action();
  return after(pc);
}

// The linker may leave the instruction unlinked, so the handler to run comes back from it.
void link_and_run(Instruction* pc, Slot* fp, int64_t budget) {
  save_state(pc, fp, budget);
  const Handler linked = link_current_instruction(*pc);
  if (linked != nullptr) linked(pc, current_thread->stack.fp, allowance.branches);
}

}  // namespace

Handler select::branch(Type type, Condition condition, Comparand right, bool backward) {
  switch (type) {
    case Type::j:
      return branch_on<int64_t>(condition, right, backward);
    case Type::f:
      return branch_on<float>(condition, right, backward);
    case Type::d:
      return branch_on<double>(condition, right, backward);
    default:
      return branch_on<int32_t>(condition, right, backward);
  }
}

Handler select::call(CallKind kind, unsigned arguments) {
  constexpr auto kCounts = std::make_index_sequence<kManyArguments + 1>{};
  static constexpr std::array kTable{calls_of<CallStatic>(kCounts), calls_of<CallDirect>(kCounts),
                                     calls_of<CallMonomorphic>(kCounts), calls_of<CallMegamorphic>(kCounts)};
  return kTable[static_cast<size_t>(kind)][std::min(arguments, kManyArguments)];
}

Handler select::plain(Plain operation) {
  static constexpr Handler kTable[] = {PEEP_PLAIN_INSTRUCTIONS(PEEP_HANDLER)};
  return kTable[static_cast<size_t>(operation)];
}

}  // namespace peep::vm
