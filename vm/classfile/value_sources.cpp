#include "vm/classfile/value_sources.h"

#include <algorithm>

#include "vm/classfile/descriptor.h"

namespace peep::vm {
namespace {

constexpr unsigned kTrackedLocals = 64;
constexpr size_t kMaxWords = 1'000'000;  // beyond this, later instructions get no answers

unsigned words_of(std::string_view descriptor) { return descriptor == "V" ? 0 : is_wide(type_of(descriptor)) ? 2 : 1; }

unsigned words_of_effect(std::string_view letters) {
  return letters.size() + std::ranges::count(letters, 'J') + std::ranges::count(letters, 'D');
}

std::string_view descriptor_of(const ConstantPool& pool, const Bytecode& instruction) {
  return instruction.opcode == Opcode::invokedynamic ? pool.dynamic(instruction.operand).descriptor
                                                     : pool.member(instruction.operand).descriptor;
}

unsigned pushed_words(const ConstantPool& pool, const Bytecode& instruction) {
  const Opcode opcode = instruction.opcode;
  if (opcode == Opcode::getstatic || opcode == Opcode::getfield) return words_of(descriptor_of(pool, instruction));
  if (is_between(opcode, Opcode::invokevirtual, Opcode::invokedynamic)) {
    return words_of(return_descriptor(descriptor_of(pool, instruction)));
  }
  if (opcode == Opcode::ldc || opcode == Opcode::jsr || opcode == Opcode::multianewarray) return 1;
  return opcode == Opcode::ldc2_w ? 2 : words_of_effect(info(opcode).pushes);
}

}  // namespace

unsigned popped_words(const ConstantPool& pool, const Bytecode& instruction) {
  switch (instruction.opcode) {
    case Opcode::getfield:
      return 1;
    case Opcode::putstatic:
      return words_of(descriptor_of(pool, instruction));
    case Opcode::putfield:
      return 1 + words_of(descriptor_of(pool, instruction));
    case Opcode::invokestatic:
    case Opcode::invokedynamic:
      return parameter_words(descriptor_of(pool, instruction));
    case Opcode::invokevirtual:
    case Opcode::invokespecial:
    case Opcode::invokeinterface:
      return 1 + parameter_words(descriptor_of(pool, instruction));
    case Opcode::multianewarray:
      return instruction.extra;
    default:
      return words_of_effect(info(instruction.opcode).pops);
  }
}

ValueSources::ValueSources(const ConstantPool& pool, const CodeAttribute& code) : pool_(pool) {
  states_[0] = {};
  for (const ExceptionHandler& handler : code.handlers) states_.try_emplace(handler.handler, State{{std::nullopt}});

  for (bool has_more = true; has_more;) {
    const size_t reached = states_.size();
    bool has_skipped = false;
    for (uint32_t next = 0; next < code.bytecode.size() && words_ <= kMaxWords;) {
      const uint32_t bci = next;
      const Bytecode instruction = decode(code.bytecode, bci);
      next += instruction.length;
      const auto before = states_.find(bci);
      has_skipped |= before == states_.end();
      if (before == states_.end()) continue;

      const State state = after(before->second, bci, instruction);
      if (instruction.falls_through()) flow_to(next, state);
      if (instruction.has_target()) flow_to(instruction.operand, state);
      if (!instruction.is_switch()) continue;
      for (const SwitchCase& switch_case : switch_cases(code.bytecode, bci)) flow_to(switch_case.target, state);
    }
    has_more = has_skipped && states_.size() > reached;
  }
}

ValueSources::State ValueSources::after(State state, uint32_t bci, const Bytecode& instruction) const {
  const Opcode opcode = instruction.opcode;
  auto& stack = state.stack;
  if (opcode == Opcode::checkcast) return state;

  if (is_between(opcode, Opcode::pop, Opcode::swap)) {
    const auto [moved, passed] = shuffle_of(opcode);
    const decltype(state.stack) top(stack.end() - moved, stack.end());
    if (opcode > Opcode::pop2) stack.insert(stack.end() - moved - passed, top.begin(), top.end());
    if (opcode <= Opcode::pop2 || opcode == Opcode::swap) stack.resize(stack.size() - moved);
    return state;
  }

  const unsigned popped = popped_words(pool_, instruction);
  if (is_between(opcode, Opcode::istore, Opcode::astore) && instruction.operand < int32_t{kTrackedLocals}) {
    state.written_locals |= ((uint64_t{1} << popped) - 1) << instruction.operand;
  }
  stack.resize(stack.size() - popped);
  stack.insert(stack.end(), pushed_words(pool_, instruction), bci);
  return state;
}

void ValueSources::flow_to(uint32_t bci, const State& state) {
  const auto [place, is_new] = states_.try_emplace(bci, state);
  if (is_new) words_ += state.stack.size();
  State& known = place->second;
  known.written_locals |= state.written_locals;
  for (size_t at = 0; at < std::min(known.stack.size(), state.stack.size()); ++at) {
    if (known.stack[at] != state.stack[at]) known.stack[at].reset();
  }
}

std::optional<uint32_t> ValueSources::source(uint32_t bci, unsigned depth) const {
  const auto state = states_.find(bci);
  if (state == states_.end()) return std::nullopt;
  return state->second.stack.rbegin()[depth];
}

bool ValueSources::is_overwritten(uint32_t bci, unsigned local) const {
  return local >= kTrackedLocals || (states_.at(bci).written_locals >> local & 1) != 0;
}

}  // namespace peep::vm
