#pragma once

#include <cstdint>
#include <vector>

#include "vm/classfile/bytecode.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm {

// What one pass over a method's bytecode finds.
struct Survey {
  enum class Use : uint8_t { none, read, written };

  explicit Survey(const Body& body);
  // Whether it only goes forward: with no loop, subroutine or handler.
  static bool is_straight(const Body& body);

  CodeAttribute code;
  FlowNotes notes;                    // empty if the method was not verified
  std::vector<Bytecode> decoded;      // by bci, where an instruction starts
  std::vector<uint8_t> starts_block;  // by bci
  std::vector<Use> locals;
  bool makes_calls = false;
  bool has_subroutines = false;
};

}  // namespace peep::vm
