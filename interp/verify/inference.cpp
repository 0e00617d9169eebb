// States are kept only where control can join. Each only ever widens, so the iteration ends.
//
// A subroutine is analysed once for all its callers. Its `ret` continues after each `jsr` with the subroutine's types
// for the locals that it used, and that caller's own types for the rest.
#include "interp/verify/inference.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "interp/verify/operands.h"
#include "interp/verify/transfer.h"

namespace peep::vm::verifier {
namespace {

// A subroutine that is running on every path to some point.
struct Activation {
  uint16_t entry;
  std::set<uint32_t> used_locals;
};

struct FlowState : TypeState {
  std::vector<Activation> activations;  // outermost first

  size_t words() const {
    constexpr size_t kWordsPerNode = 3;
    size_t total = locals.size() + stack.size();
    for (const Activation& activation : activations) total += (activation.used_locals.size() + 2) * kWordsPerNode;
    return total;
  }
};

struct Subroutine {
  std::vector<uint32_t> calls;
  std::optional<uint32_t> ret;  // once reached
};

// Keeps the activations that both have. Returns whether `known` changed.
bool merge_activations(std::vector<Activation>& known, const std::vector<Activation>& incoming) {
  bool changed = false;
  auto rest = incoming.begin();
  for (auto activation = known.begin(); activation != known.end();) {
    const auto match =
        std::find_if(rest, incoming.end(), [&](const Activation& it) { return it.entry == activation->entry; });
    if (match == incoming.end()) {
      activation = known.erase(activation);
      changed = true;
      continue;
    }
    for (const uint32_t local : match->used_locals) changed |= activation->used_locals.insert(local).second;
    rest = match + 1;
    ++activation;
  }
  return changed;
}

void drop_split_values(std::vector<ValueType>& locals) {
  for (size_t at = 0; at < locals.size(); ++at) {
    const bool lacks_upper = locals[at].is_wide() && (at + 1 == locals.size() || locals[at + 1] != kUpperHalf);
    const bool lacks_lower = locals[at] == kUpperHalf && (at == 0 || !locals[at - 1].is_wide());
    if (lacks_upper || lacks_lower) locals[at] = kTop;
  }
}

class Inference {
 public:
  explicit Inference(Subject& subject)
      : subject_(subject), is_join_(subject.code.bytecode.size()), transfer_(subject, state_) {}

  void run() {
    subject_.for_each_instruction([&](const Bytecode& instruction) { survey(instruction); });
    for (const ExceptionHandler& handler : subject_.code.handlers) is_join_[handler.handler] = true;

    state_ = {subject_.entry_state(), {}};
    flow_to(0, state_, {});
    // Sweeping forwards lets a block see all its earlier predecessors before it runs.
    for (uint32_t from = 0; !pending_.empty();) {
      auto next = pending_.lower_bound(from);
      if (next == pending_.end()) next = pending_.begin();
      from = pending_.extract(next).value();
      run_block(from++);
    }
  }

 private:
  void survey(const Bytecode& instruction) {
    check_operands(subject_, instruction);
    subject_.for_each_target(instruction, [&](int32_t target) { is_join_[target] = true; });
    // Returning from a subroutine needs the states at both of these.
    if (instruction.opcode == Opcode::jsr || instruction.opcode == Opcode::ret) is_join_[subject_.bci] = true;
    if (instruction.opcode == Opcode::jsr) subroutines_[instruction.operand].calls.push_back(subject_.bci);
  }

  void run_block(uint32_t start) {
    state_ = states_.at(start);
    for (subject_.bci = start;;) {
      const Bytecode instruction = decode(subject_.code.bytecode, subject_.bci);
      flow_to_handlers(transfer_.take_changed_locals() || subject_.bci == start);
      transfer_.apply(instruction);
      for (Activation& activation : state_.activations) {
        for (unsigned word = 0; word < local_words(instruction); ++word) {
          activation.used_locals.insert(instruction.operand + word);
        }
      }
      if (instruction.opcode == Opcode::invokespecial) flow_to_handlers(transfer_.take_changed_locals());
      if (instruction.opcode == Opcode::jsr) return enter_subroutine(instruction.operand);
      if (instruction.opcode == Opcode::ret) return leave_subroutine(state_.local(instruction.operand).bci());

      subject_.for_each_target(instruction, [&](int32_t target) { flow_to(target, state_, state_.stack); });
      if (!instruction.falls_through()) return;
      const uint32_t next = subject_.bci + instruction.length;
      if (next == is_join_.size() || is_join_[next]) return flow_to(next, state_, state_.stack);
      subject_.bci = next;
    }
  }

  void flow_to_handlers(bool has_new_locals) {
    for (const ExceptionHandler& handler : subject_.code.handlers) {
      if (subject_.bci < handler.start || subject_.bci >= handler.end) continue;
      if (!has_new_locals && subject_.bci != handler.start && state_.activations.empty()) continue;
      const ValueType caught = subject_.caught_type(handler);
      flow_to(handler.handler, state_, {&caught, 1});
    }
  }

  // Otherwise a subroutine could construct an object behind its caller's back.
  static void forget_uninitialized(TypeState& state) {
    const auto is_uninitialized = [](const ValueType& type) { return type.is(Kind::uninitialized); };
    std::replace_if(state.locals.begin(), state.locals.end(), is_uninitialized, kTop);
    std::replace_if(state.stack.begin(), state.stack.end(), is_uninitialized, kTop);
  }

  auto find_activation(uint16_t entry) {
    return std::find_if(state_.activations.begin(), state_.activations.end(),
                        [&](const Activation& activation) { return activation.entry == entry; });
  }

  void enter_subroutine(uint16_t entry) {
    if (find_activation(entry) != state_.activations.end()) subject_.reject("Recursive call to jsr entry");
    state_.activations.push_back({entry, {}});
    forget_uninitialized(state_);
    flow_to(entry, state_, state_.stack);
    // This caller's locals may be new even where the subroutine's are not.
    if (const std::optional<uint32_t> ret = subroutines_.at(entry).ret) pending_.insert(*ret);
  }

  void leave_subroutine(uint16_t entry) {
    const auto activation = find_activation(entry);
    if (activation == state_.activations.end()) subject_.reject("Illegal return from subroutine");
    Subroutine& subroutine = subroutines_.at(entry);
    if (subroutine.ret.value_or(subject_.bci) != subject_.bci) subject_.reject("Multiple returns to single jsr");
    subroutine.ret = subject_.bci;
    subject_.notes.subroutine_of_ret[subject_.bci] = entry;
    forget_uninitialized(state_);

    for (const uint32_t call : subroutine.calls) {
      const auto caller = states_.find(call);
      if (caller == states_.end()) continue;
      FlowState after{caller->second, {state_.activations.begin(), activation}};
      after.is_this_uninitialized = state_.is_this_uninitialized;
      after.stack = state_.stack;
      for (const uint32_t local : activation->used_locals) {
        if (local >= after.locals.size()) after.locals.resize(local + 1);
        after.locals[local] = state_.local(local);
      }
      drop_split_values(after.locals);
      flow_to(call + decode(subject_.code.bytecode, call).length, after, after.stack);
    }
  }

  void flow_to(uint32_t target, const FlowState& incoming, std::span<const ValueType> stack) {
    if (target == is_join_.size()) subject_.reject("Falling off the end of the code");
    if (stack.size() > subject_.code.max_stack) subject_.reject("Operand stack overflow");
    const auto [place, is_new] = states_.try_emplace(target, incoming);
    FlowState& known = place->second;
    if (is_new) {
      known.stack.assign(stack.begin(), stack.end());
      subject_.charge(known.words());
    }
    if (is_new || widen(known, incoming, stack)) pending_.insert(target);
  }

  // Returns whether `known` changed.
  bool widen(FlowState& known, const FlowState& incoming, std::span<const ValueType> stack) {
    const size_t old_words = known.words();
    bool changed = merge_activations(known.activations, incoming.activations);
    if (known.words() > old_words) subject_.charge(known.words() - old_words);
    const auto widen_word = [&](ValueType& word, const ValueType& other) {
      const ValueType merged = merge(subject_.hierarchy, word, other);
      changed |= merged != word;
      word = merged;
    };

    if (stack.size() != known.stack.size()) subject_.reject("Inconsistent stack height");
    for (size_t at = 0; at < stack.size(); ++at) {
      widen_word(known.stack[at], stack[at]);
      if (known.stack[at] == kTop) subject_.reject("Mismatched stack types");
    }
    for (size_t at = 0; at < known.locals.size(); ++at) widen_word(known.locals[at], incoming.local(at));
    drop_split_values(known.locals);
    changed |= incoming.is_this_uninitialized && !known.is_this_uninitialized;
    known.is_this_uninitialized |= incoming.is_this_uninitialized;
    return changed;
  }

  Subject& subject_;
  std::vector<bool> is_join_;
  std::map<uint32_t, FlowState> states_;
  std::set<uint32_t> pending_;
  std::map<uint32_t, Subroutine> subroutines_;  // by entry
  FlowState state_;
  Transfer transfer_;
};

}  // namespace

void infer_types(Subject& subject) { Inference(subject).run(); }

}  // namespace peep::vm::verifier
