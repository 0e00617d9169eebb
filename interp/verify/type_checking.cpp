#include "interp/verify/type_checking.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "interp/verify/operands.h"
#include "interp/verify/stack_map.h"
#include "interp/verify/transfer.h"

namespace peep::vm::verifier {
namespace {

// The format check knows the code's length, but not where its instructions start.
void check_local_variable_ranges(const Subject& subject) {
  constexpr size_t kEntryBytes = 10;
  subject.code.attributes.for_each(subject.pool, [&](std::string_view name, Bytes table) {
    if (name != "LocalVariableTable") return;
    for (size_t at = 2; at < table.size(); at += kEntryBytes) {
      const uint16_t start = read_u2(&table[at]), length = read_u2(&table[at + 2]);
      if (!subject.is_instruction(start)) {
        subject.reject_format(fmt::format("Illegal local variable table start_pc {}", start));
      }
      if (!subject.is_boundary(start + length)) {
        subject.reject_format(fmt::format("Illegal local variable table length {}", length));
      }
    }
  });
}

class TypeChecker {
 public:
  explicit TypeChecker(Subject& subject)
      : subject_(subject),
        frames_(read_stack_map(subject)),
        state_(subject.entry_state()),
        transfer_(subject, state_) {}

  void run() {
    auto next_frame = frames_.begin();
    bool falls_in = true;
    subject_.for_each_instruction([&](const Bytecode& instruction) {
      const bool has_frame = next_frame != frames_.end() && next_frame->bci == subject_.bci;
      if (has_frame) {
        if (falls_in) flow_to(subject_.bci, state_.stack, "Instruction type does not match stack map");
        state_ = (next_frame++)->state;
        note_unusable_values();
      } else if (!falls_in) {
        subject_.reject("Expecting a stack map frame");
      }
      check(instruction, has_frame);
      falls_in = instruction.falls_through();
    });
    if (falls_in) subject_.reject("Control flow falls through code end");
  }

 private:
  void note_unusable_values() {
    const auto above = state_.stack.rbegin();
    const auto top = std::find(above, state_.stack.rend(), kTop);
    if (top == state_.stack.rend()) return;
    subject_.notes.usable_values[subject_.bci] = top - above - std::count(above, top, kUpperHalf);
  }

  void check(const Bytecode& instruction, bool has_frame) {
    if (instruction.opcode == Opcode::jsr || instruction.opcode == Opcode::ret) subject_.reject("Bad instruction");
    flow_to_handlers(transfer_.take_changed_locals() || has_frame);
    check_operands(subject_, instruction);
    const bool was_this_uninitialized = state_.is_this_uninitialized;
    transfer_.apply(instruction);

    // A constructor can throw when it is part done, so its handlers must suit the object both raw and finished.
    if (instruction.opcode == Opcode::invokespecial) {
      const bool is_this_uninitialized = std::exchange(state_.is_this_uninitialized, was_this_uninitialized);
      flow_to_handlers(transfer_.take_changed_locals());
      state_.is_this_uninitialized = is_this_uninitialized;
    }
    subject_.for_each_target(instruction, [&](int32_t target) {
      flow_to(target, state_.stack, "Inconsistent stackmap frames at branch target");
    });
  }

  // A handler that accepted the previous instruction's locals need not see the same ones again.
  void flow_to_handlers(bool has_new_locals) {
    for (const ExceptionHandler& handler : subject_.code.handlers) {
      if (subject_.bci < handler.start || subject_.bci >= handler.end) continue;
      if (!has_new_locals && subject_.bci != handler.start) continue;
      const ValueType caught = subject_.caught_type(handler);
      flow_to(handler.handler, {&caught, 1}, "Stack map does not match the one at exception handler");
    }
  }

  void flow_to(uint32_t target, std::span<const ValueType> stack, std::string_view problem) const {
    const auto frame = std::partition_point(frames_.begin(), frames_.end(),
                                            [&](const StackMapFrame& candidate) { return candidate.bci < target; });
    if (frame == frames_.end() || frame->bci != target) {
      subject_.reject(fmt::format("Expecting a stackmap frame at branch target {}", target));
    }
    const auto reject = [&](std::string_view reason) {
      subject_.reject(fmt::format("{} {}", problem, target), reason);
    };
    const auto require = [&](const ValueType& found, const ValueType& expected, const char* place, size_t index) {
      if (subject_.is_assignable(found, expected)) return;
      reject(fmt::format("Type {} ({}[{}]) is not assignable to {}", found.to_string(), place, index,
                         expected.to_string()));
    };

    const TypeState& expected = frame->state;
    if (stack.size() != expected.stack.size()) reject("Current frame's stack size doesn't match stackmap.");
    for (size_t at = 0; at < expected.locals.size(); ++at) require(state_.local(at), expected.locals[at], "locals", at);
    for (size_t at = 0; at < stack.size(); ++at) require(stack[at], expected.stack[at], "stack", at);
    if (state_.is_this_uninitialized && !expected.is_this_uninitialized) {
      reject("Current frame's flags are not assignable to stack map frame's.");
    }
  }

  Subject& subject_;
  const std::vector<StackMapFrame> frames_;
  TypeState state_;
  Transfer transfer_;
};

}  // namespace

void check_types(Subject& subject) {
  check_local_variable_ranges(subject);
  TypeChecker(subject).run();
}

}  // namespace peep::vm::verifier
