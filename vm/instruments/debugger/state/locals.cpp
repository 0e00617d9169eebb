#include "vm/instruments/debugger/state/locals.h"

#include <algorithm>

#include "vm/instruments/debugger/state/dead_locals.h"
#include "vm/instruments/debugger/state/registers.h"
#include "vm/instruments/debugger/state/variables.h"
#include "vm/instruments/debugger/wire/protocol.h"

namespace peep::vm::debugger {
namespace {

// Until it has code, a frame has just its arguments.
Slot read_argument(const Call& call, uint32_t slot, Type type) {
  const std::vector<Parameter> parameters = parameters_of(*call.position.method);
  const auto parameter = std::ranges::find(parameters, slot, &Parameter::slot);
  require(parameter != parameters.end(), Error::invalid_slot);
  require((parameter->type == Type::reference) == (type == Type::reference), Error::type_mismatch);
  return call.frame.fp[parameter - parameters.begin()];
}

bool is_dead_reference(const Call& call, uint32_t reg) {
  return std::ranges::count(dead_references_of(call.frame, *call.code), reg) != 0;
}

}  // namespace

std::optional<Slot> read_local(const Call& call, const Actor& owner, uint32_t slot, Type type) {
  require(!call.position.method->is(acc::kNative), Error::opaque_frame);
  if (call.code == nullptr) return read_argument(call, slot, type);
  require(slot < call.code->scopes[call.scope].body->code_attribute().max_locals, Error::invalid_slot);
  const std::optional<Value> place = place_of_local(call, slot);
  require(place.has_value(), Error::invalid_slot);
  if (place->is_constant()) {
    require(type != Type::reference || place->constant.bits == 0, Error::type_mismatch);
    return place->constant;
  }
  const Slot value = call.frame.fp[place->reg];
  if (type != Type::reference || is_live_reference(call, place->reg)) return value;
  return is_dead_reference(call, place->reg) && !is_dropped(value, owner) ? std::optional(value) : std::nullopt;
}

Object* receiver_of(const Call& call, const Actor& owner) {
  if (call.position.method->is(acc::kStatic | acc::kNative)) return nullptr;
  return read_local(call, owner, 0, Type::reference).value_or(Slot{}).as<Object*>();
}

OwnRegister register_to_set(const Call& call, uint32_t slot, Type type) {
  require(call.code != nullptr, Error::opaque_frame);
  const Body& body = *call.code->scopes[call.scope].body;
  const uint16_t bci = call.position.bci;
  const auto variables = variables_of(body.version.pool(), body.code_attribute()).value_or(std::vector<Variable>());
  const auto variable = std::ranges::find_if(variables, [&](const Variable& each) {
    return each.slot == slot && each.start <= bci && bci < each.start + each.length;
  });
  require(variable != variables.end() && (slot != 0 || body.method.is(acc::kStatic)), Error::invalid_slot);
  const std::optional<Value> place = place_of_local(call, slot);
  require(place.has_value(), Error::invalid_slot);
  require(!place->is_constant() && !is_borrowed(call, place->reg), Error::opaque_frame);
  const bool holds_reference = is_live_reference(call, place->reg) || is_dead_reference(call, place->reg);
  require(type_of(variable->descriptor) == type && holds_reference == (type == Type::reference), Error::type_mismatch);
  return {call.frame.fp + place->reg, variable->descriptor};
}

}  // namespace peep::vm::debugger
