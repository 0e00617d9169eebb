#include "interp/handlers/feeding.h"

#include <array>
#include <unordered_map>

#include "interp/handlers/common_operations.h"
#include "interp/instructions/list.h"

namespace peep::vm {
namespace {

// What is known of the last result once an instruction is done.
enum class Effect : uint8_t { unknown, own_result, kept, kept_if_input, kept_with_note };

struct Feeding {
  Effect effect = Effect::unknown;
  std::array<Handler, 4> by_field{};
};
using Feedings = std::unordered_map<Handler, Feeding>;

Effect effect_of(Op op) {
  using enum Op;
  if (op == branch || op == branch_constant || op == branch_zero || op == put_field) return Effect::kept;
  // These can stop and be tried again, and engine::run then takes the last result from their `b`.
  if (op == check_cast || op == check_cast_cached || op == check_receiver || op == guard_receiver || op == guard_target)
    return Effect::kept_if_input;
  if (op == charge) return Effect::kept_with_note;
  // These may finish in a slow path, which carries nothing.
  const std::string_view name = Form(op).declaration().name;
  if (name.starts_with("new_") || name.starts_with("unquickened_")) return Effect::unknown;
  return Form(op).declaration().operands.a.role == Operand::Role::result ? Effect::own_result : Effect::unknown;
}

template <class... Operations, Inputs::Field... kFields>
void add_fed_handlers(Feedings& all, AnyOf<ops::Fed<Operations, kFields>...> /*list*/) {
  ((all[handle<Operations>].by_field[static_cast<size_t>(kFields)] = handle<ops::Fed<Operations, kFields>>), ...);
}

Feedings all_feedings() {
  Feedings all;
  for (size_t op = 0; op < kOpCount; ++op) {
    const Effect effect = effect_of(static_cast<Op>(op));
    if (effect == Effect::unknown) continue;
    for (const Handler handler : kHandlersByOp[op]) all[handler].effect = effect;
  }
  add_fed_handlers(all, only_fed(ops::kCommon));
  add_fed_handlers(all, only_fed(ops::kIntWork | ops::kLongWork | ops::kLongZeroTests | ops::kDoubleWork));
  return all;
}

}  // namespace

Handler Feeder::feed(Instruction& instruction, bool is_call) {
  if (is_call) {
    forget();
    if (!is_handler_of(Op::new_multi_array, instruction.run)) carried_ = as<CallInstruction>(&instruction).tail.result;
    return instruction.run;
  }
  static const Feedings& all = *new Feedings(all_feedings());
  const auto found = all.find(instruction.run);
  const Feeding feeding = found != all.end() ? found->second : Feeding{};

  Handler handler = instruction.run;
  const uint32_t fields[] = {0, instruction.a, instruction.b, static_cast<uint32_t>(instruction.c)};
  for (size_t field = 0; field < std::size(fields); ++field) {
    if (feeding.by_field[field] != nullptr && carried_ == fields[field]) handler = feeding.by_field[field];
  }

  if (feeding.effect == Effect::own_result) carried_ = instruction.a;
  if (feeding.effect == Effect::kept_with_note) instruction.b = carried_.value_or(0);
  if (feeding.effect == Effect::unknown || (feeding.effect == Effect::kept_if_input && carried_ != instruction.b))
    forget();
  return handler;
}

}  // namespace peep::vm
