// Traces the words on a method's operand stack back to the instructions that pushed them.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "vm/classfile/bytecode.h"
#include "vm/classfile/class_file.h"

namespace peep::vm {

// How many words an instruction takes from the stack. Not for those that only shuffle it.
unsigned popped_words(const ConstantPool& pool, const Bytecode& instruction);

// As rough as HotSpot's analysis, since messages depend on it: each instruction is visited once it is reached, and
// loops are not run to a fixed point. The method must be verifiable.
class ValueSources {
 public:
  ValueSources(const ConstantPool& pool, const CodeAttribute& code);

  // The bci that pushed the word `depth` below the top, as the instruction at `bci` finds it; none if paths differ.
  std::optional<uint32_t> source(uint32_t bci, unsigned depth) const;
  // Whether the local may no longer hold what the method was called with.
  bool is_overwritten(uint32_t bci, unsigned local) const;

 private:
  struct State {
    std::vector<std::optional<uint16_t>> stack;
    uint64_t written_locals = 0;
  };

  State after(State state, uint32_t bci, const Bytecode& instruction) const;
  void flow_to(uint32_t bci, const State& state);

  const ConstantPool& pool_;
  std::unordered_map<uint32_t, State> states_;  // before each instruction
  size_t words_ = 0;
};

}  // namespace peep::vm
